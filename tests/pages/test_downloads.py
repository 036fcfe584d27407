"""scikit-learn's real fetchers, against a stand-in for their server on loopback."""

import gzip
import hashlib
import io
import socket
import tarfile
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from sklearn.datasets import _california_housing, _kddcup99

import explorer
from explorer.data.downloads import DOWNLOADS
from explorer.views import downloads
from explorer.views.actions import State, effect_of
from explorer.views.link import Link

pytestmark = pytest.mark.filterwarnings("ignore:Retry downloading")


def connections():
    kinds = [("tcp", "normal."), ("udp", "smurf.")] * 30
    lines = (f"0,{kind},http,SF,{f'{i},' * 37}{label}\n" for i, (kind, label) in enumerate(kinds))
    return gzip.compress("".join(lines).encode())


def districts():
    rows = "".join(",".join(str(i + j) for j in range(1, 10)) + "\n" for i in range(60)).encode()
    member, archive = tarfile.TarInfo("CaliforniaHousing/cal_housing.data"), io.BytesIO()
    member.size = len(rows)
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        tar.addfile(member, io.BytesIO(rows))
    return archive.getvalue()


FILES = {"kddcup99": connections(), "california_housing": districts()}
ARCHIVES = {
    "kddcup99": (_kddcup99, "ARCHIVE_10_PERCENT"),
    "california_housing": (_california_housing, "ARCHIVE"),
}


class StandIn(BaseHTTPRequestHandler):
    """Sends a file, or commits the fault that its server holds for that file."""

    def do_GET(self):
        name = self.path.strip("/")
        fault, body = self.server.faults.get(name), FILES[name]
        self.server.asked.append(name)
        self.server.reached.set()
        if fault == "refuses":
            self.send_error(403)
        elif fault == "hangs":
            self.server.released.wait()
        else:
            body = b"<html>Log in</html>" if fault == "sends a login page" else body
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:50] if fault in ("breaks off", "hangs part-way") else body)
            if fault == "hangs part-way":
                self.server.released.wait()

    def log_message(self, *_):
        pass


def restart():
    """Forgets what the app has loaded, and leaves the disk as it is."""
    downloads._from_disk.clear()
    downloads._from_network.clear()


def aim(monkeypatch, name, port):
    module, constant = ARCHIVES[name]
    address = {"url": f"http://127.0.0.1:{port}/{name}"}
    address["checksum"] = hashlib.sha256(FILES[name]).hexdigest()
    monkeypatch.setattr(module, constant, getattr(module, constant)._replace(**address))


@pytest.fixture(autouse=True)
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(urllib.request, "_opener", None)
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.faults, server.asked = {}, []
        server.reached, server.released = threading.Event(), threading.Event()
        for name in FILES:
            aim(monkeypatch, name, server.server_port)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        restart()
        yield server
        server.released.set()
        for job in downloads._from_network.values():
            job.exception()  # no fetch may outlive the stand-in's addresses
        restart()
        server.shutdown()


def press_download(shown, name):
    """What the page complains of, if anything."""
    shown.go("data", source="download").press(name)
    return "" if shown.view.panels else shown.sentence


def begin_download(shown, name):
    """Presses the button, and does not wait for the end."""
    act = shown.go("data", source="download").control(name).act(None)
    effect_of(act, State(Link("data"), {}))


@pytest.mark.parametrize(
    ("name", "classes"), [("kddcup99", ("normal", "smurf")), ("california_housing", ())]
)
def test_a_download_waits_for_a_click_and_is_then_found_on_disk(page, server, name, classes):
    shown = page("grow", data=name)
    assert not downloads.table(name)
    assert not server.asked

    assert not press_download(shown, name)
    assert f"60 {downloads.table(name).noun}s" in shown.sentence
    restart()
    shown.go("grow", data=name)
    assert len(downloads.table(name).y) == 60
    assert explorer.load_dataset(name).classes == classes
    assert server.asked == [name]


@pytest.mark.parametrize(
    ("name", "fault", "complaint"),
    [
        ("kddcup99", "refuses", "refused, with status 403"),
        ("kddcup99", "hangs", "silent"),
        ("kddcup99", "breaks off", "broke part-way"),
        ("california_housing", "refuses", "refused, with status 403"),
        ("california_housing", "hangs part-way", "silent"),
        ("california_housing", "sends a login page", "not the expected file"),
    ],
)
def test_a_failure_is_named_and_a_retry_works(page, server, monkeypatch, name, fault, complaint):
    server.faults[name], shown = fault, page("data")
    with monkeypatch.context() as impatient:
        if "hangs" in fault:
            impatient.setattr(downloads, "TIMEOUT", 0.2)
        assert complaint in press_download(shown, name)
    server.faults.clear()
    assert not press_download(shown, name)
    assert downloads.table(name)


def test_a_refused_connection_is_put_down_to_the_network(page, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        aim(monkeypatch, "kddcup99", deaf.getsockname()[1])
        assert "online" in press_download(page("data"), "kddcup99")


@pytest.mark.parametrize("name", DOWNLOADS)
def test_a_folder_that_cannot_be_written_is_named(page, monkeypatch, tmp_path, name):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SCIKIT_LEARN_DATA", str(tmp_path / "file" / "folder"))
    assert "cannot write to its data folder" in press_download(page("data"), name)


@pytest.mark.parametrize("kept", [0, 0.5])
@pytest.mark.parametrize(
    ("name", "file"),
    [("kddcup99", "samples"), ("kddcup99", "targets"), ("california_housing", "*.pkz")],
)
def test_a_truncated_cache_is_replaced_at_a_click(page, server, tmp_path, name, file, kept):
    whole = explorer.load_dataset(name)
    (cache,) = tmp_path.rglob(file)
    cache.write_bytes(cache.read_bytes()[: int(kept * cache.stat().st_size)])

    shown = page("grow", data=name)
    assert not downloads.table(name)
    assert server.asked == [name]
    assert not press_download(shown, name)
    assert explorer.load_dataset(name).X.equals(whole.X)
    assert server.asked == [name, name]


def test_a_download_that_hangs_holds_up_nobody_else(page, server, monkeypatch):
    monkeypatch.setattr(downloads, "TIMEOUT", 600)
    server.faults["kddcup99"] = "hangs"
    begin_download(shown := page("data"), "kddcup99")
    assert server.reached.wait(60)

    for link in ("grow?data=kddcup99", "data?data=kddcup99"):
        assert "Fetching KDD Cup 99" in explorer.render(link).text
    assert not press_download(shown, "california_housing")
    with socket.socket() as unrelated:
        assert unrelated.gettimeout() is None
    assert not downloads._from_network["kddcup99"].done()


def test_a_download_that_ends_while_its_view_is_made_is_still_shown(page, monkeypatch):
    assert not press_download(page("data"), "kddcup99")
    loaded, just_too_early = downloads.table, [None]
    monkeypatch.setattr(
        downloads, "table", lambda name: just_too_early.pop() if just_too_early else loaded(name)
    )
    assert "60 connections" in page("data", data="kddcup99").sentence


def test_california_is_plotted_as_a_map_with_values_in_its_own_unit(page):
    shown = page("data")
    assert not press_download(shown, "california_housing")
    layout = shown.figures()[0].layout
    assert (layout.xaxis.title.text, layout.yaxis.title.text) == ("Longitude", "Latitude")
    # The file's columns begin with longitude and latitude, and end with the value in dollars.
    first = downloads.table("california_housing")
    assert (first.X["Longitude"][0], first.X["Latitude"][0]) == (1, 2)
    assert (first.y[0] * 100_000, first.units[first.y.name]) == (pytest.approx(9), "$100,000")
