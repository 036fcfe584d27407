"""How much memory the cache may use. The command sets that through the environment."""

import os

CACHE_MB = "TREE_EXPLORER_CACHE_MB"
USUAL_CACHE_MB = 1600


def cache_bytes() -> int:
    return int(os.environ.get(CACHE_MB, USUAL_CACHE_MB)) * 2**20
