import errno
import os
import socket
import sys
import tomllib
import urllib.request
from unittest.mock import MagicMock

import pytest

from benchmarks.browser import ROOT, serve
from explorer.hosts.streamlit import assets, command


def test_the_command_serves_the_app_and_plotly_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_HEADLESS", "true")
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n"
    start += f"from {command.__name__} import main; main()"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        serve([sys.executable, "-c", start, "--port"], tmp_path) as url,
        direct.open(f"{url}/{assets.folder()}/plotly.min.js") as response,
    ):
        assert "immutable" in response.headers["Cache-Control"]


def test_a_bad_port_is_refused(capsys):
    with pytest.raises(SystemExit):
        command.main(["--port", "70000"])
    assert "not a port" in capsys.readouterr().err


def test_by_default_the_app_keeps_to_this_machine():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False


@pytest.fixture
def flags(monkeypatch):
    """What the command would hand to Streamlit."""
    handed = []
    monkeypatch.setattr(command.cli, "main", lambda arguments, **_: handed.extend(arguments))
    monkeypatch.setattr(os, "environ", dict(os.environ))
    return handed


def test_a_class_gets_this_machines_address_and_nothing_is_sent(flags, monkeypatch, capsys):
    sockets = MagicMock()
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = ("192.0.2.7", 50000)
    monkeypatch.setattr(command, "socket", sockets)
    command.main(["--classroom"])
    assert sockets.socket.call_args.args == (sockets.AF_INET, sockets.SOCK_DGRAM)
    assert [name for name, *_ in probe.method_calls] == ["connect", "getsockname"]
    assert "http://192.0.2.7:8501" in capsys.readouterr().out
    assert {"--server.address=192.0.2.7", "--server.maxUploadSize=10"} < set(flags)


def test_a_busy_port_is_refused_before_any_address_is_shared(flags, capsys):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        arguments = ["--classroom", "--address=127.0.0.1", f"--port={port}"]
        with pytest.raises(SystemExit):
            command.main(arguments)
    printed = capsys.readouterr()
    assert f"port {port} is busy" in printed.err
    assert not printed.out
    assert not flags

    command.main(arguments)
    assert f"Share this address: http://127.0.0.1:{port}" in capsys.readouterr().out


def test_a_forbidden_port_is_not_called_busy(flags, monkeypatch, capsys):
    forbidden = MagicMock(side_effect=OSError(errno.EACCES, "Permission denied"))
    monkeypatch.setattr(socket, "create_server", forbidden)
    with pytest.raises(SystemExit):
        command.main(["--classroom", "--address=127.0.0.1", "--port=80"])
    assert "cannot listen on 127.0.0.1:80 (permission denied)" in capsys.readouterr().err


def test_a_worker_takes_its_host_and_path_from_the_public_url(flags, monkeypatch):
    monkeypatch.setattr(socket, "create_server", MagicMock())  # the usual port may be in use
    command.main(["--classroom", "--address=127.0.0.1", "--url=https://example.org/trees/"])
    assert {"--server.allowedHosts=example.org", "--server.baseUrlPath=trees"} < set(flags)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("--address=127.0.0.1", "need --classroom"),
        ("--classroom --address=0.0.0.0", "not one IPv4 address"),
        ("--classroom --address=127.0.0.1 --url=trees", "not a URL"),
    ],
)
def test_wrong_classroom_options_are_refused(flags, capsys, arguments, complaint):
    with pytest.raises(SystemExit):
        command.main(arguments.split())
    assert complaint in capsys.readouterr().err
    assert not flags
