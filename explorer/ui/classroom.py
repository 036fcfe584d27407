"""What the command tells the app about how it is being served, through the environment."""

import os

import segno

URL, CACHE = "TREE_EXPLORER_URL", "TREE_EXPLORER_CACHE_MB"
UPLOAD_MB = 10
CLASS_CACHE_MB, LONE_CACHE_MB = 400, 1600


def url() -> str:
    """The address to share, if a class is being served."""
    return os.environ.get(URL, "")


def cache_bytes() -> int:
    return int(os.environ.get(CACHE, CLASS_CACHE_MB if url() else LONE_CACHE_MB)) * 2**20


def qr_code(address: str) -> str:
    """As SVG, black on white in either theme, since some scanners read nothing else."""
    code = segno.make_qr(address)
    return code.svg_inline(omitsize=True, light="white", svgclass="qr", title="QR code")
