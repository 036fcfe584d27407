"""The `tree-explorer` command."""

import argparse
import errno
import os
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import urlsplit

from streamlit.web import cli

from explorer.hosts.streamlit import classroom
from explorer.views import limits

USUAL_PORT = 8501
_ELSEWHERE = ("198.51.100.1", 9)  # reserved for documentation (RFC 5737), so never a real host


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    given = parser.parse_args(arguments)
    options: dict[str, object] = {} if given.port is None else {"server.port": given.port}
    if given.classroom:
        try:
            address = given.address or _own_address()
        except OSError:
            parser.error("this machine seems to be on no network: join one, or give --address")
        port = given.port or USUAL_PORT
        try:  # before an address is announced that would lead nowhere, or to another program
            socket.create_server((address, port)).close()
        except OSError as error:
            parser.error(_why_not_listening(address, port, error))
        url = os.environ[classroom.URL] = given.url or f"http://{address}:{port}"
        os.environ.setdefault(limits.CACHE_MB, str(classroom.CACHE_MB))
        options = _for_a_class(address, port, url)
        if given.url:  # a worker behind a proxy has no browser to open
            options["server.headless"] = True
        print(f"Share this address: {url}\nThere is no login. Ctrl+C stops the app.", flush=True)
    elif given.address or given.url:
        parser.error("--address and --url need --classroom")
    flags = [f"--{name}={value}" for name, value in options.items()]
    cli.main(["run", str(_app()), *flags], prog_name=parser.prog)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tree-explorer",
        description="Serve Tree Explorer on this machine, and open it in the browser.",
    )
    parser.add_argument(
        "--port", type=_port, help=f"default: {USUAL_PORT}, or without --classroom the next if busy"
    )
    group = parser.add_argument_group("for a class")
    group.add_argument(
        "--classroom",
        action="store_true",
        help=f"serve other machines, with no login and uploads of up to {classroom.UPLOAD_MB} MB",
    )
    group.add_argument(
        "--address", type=_address, help="where to listen; default: this machine's on its network"
    )
    group.add_argument(
        "--url", type=_url, help="what visitors open, if that is a name or a proxy's address"
    )
    return parser


def _for_a_class(address: str, port: int, url: str) -> dict[str, object]:
    public = urlsplit(url)
    return {
        "server.address": address,
        "server.port": port,
        "server.allowedHosts": public.hostname,
        "server.baseUrlPath": public.path.strip("/"),
        "server.maxUploadSize": classroom.UPLOAD_MB,
        "browser.serverAddress": public.hostname,
        "logger.hideWelcomeMessage": True,
    }


def _own_address() -> str:
    """The address that traffic would leave from. Connecting a UDP socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ELSEWHERE)
        return probe.getsockname()[0]


def _why_not_listening(address: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"port {port} is busy: stop the program that uses it, or give another --port"
    reason = os.strerror(error.errno or 0).lower()
    return f"cannot listen on {address}:{port} ({reason}): give another --address or --port"


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 1 to 65535")
    return int(text)


def _address(text: str) -> str:
    try:
        if not IPv4Address(text).is_unspecified:
            return text
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not one IPv4 address, such as 192.168.1.20")


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError(f"{text!r} is not a URL such as https://example.org/trees")
    return text


def _app() -> Path:
    """A wheel keeps the app beside the package, in `explorer_app`. A checkout has it at the top."""
    root = Path(__file__).parents[3]
    installed = root / "explorer_app" / "app.py"
    return installed if installed.exists() else root / "app.py"
