"""What the command tells the app about how it is being served, through the environment."""

import os

import segno

URL = "TREE_EXPLORER_URL"
UPLOAD_MB, CACHE_MB = 10, 400


def url() -> str:
    """The address to share, if a class is being served."""
    return os.environ.get(URL, "")


def qr_code(address: str) -> str:
    """The address's QR code as SVG, black on white, since some scanners read nothing else."""
    code = segno.make_qr(address)
    return code.svg_inline(omitsize=True, light="white", svgclass="qr", title="QR code")
