import sys
import tomllib
import urllib.request

import pytest

from benchmarks.browser import ROOT, serve
from explorer.ui import assets, command


def test_the_command_serves_the_app_and_plotly_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("STREAMLIT_SERVER_HEADLESS", "true")
    start = (
        f"import sys; sys.path.insert(0, {str(ROOT)!r}); import explorer.ui.command as c; c.main()"
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        serve([sys.executable, "-c", start, "--port"], tmp_path) as url,
        direct.open(f"{url}{assets.folder()}/plotly.min.js") as response,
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
