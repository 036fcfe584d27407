"""The `tree-explorer` command."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from streamlit.web import cli


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="tree-explorer",
        description="Serve Tree Explorer on this machine, and open it in the browser.",
    )
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free one")
    port = parser.parse_args(arguments).port
    flags = [] if port is None else ["--server.port", str(port)]
    cli.main(["run", str(_app()), *flags], prog_name=parser.prog)


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _app() -> Path:
    """A wheel keeps the app beside the package, in `explorer_app`. A checkout has it at the top."""
    root = Path(__file__).parents[2]
    installed = root / "explorer_app" / "app.py"
    return installed if installed.exists() else root / "app.py"
