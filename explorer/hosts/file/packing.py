"""Making a file's content small. Most of a step is the same as in the step before."""

import base64
import gzip
import json
from collections import defaultdict
from itertools import chain
from typing import Any

SHORTEST_PART = 48  # characters of JSON, below which a reference saves too little


def pooled(value: Any) -> str:
    """JSON for {"whole": value, "parts": {n: part}}, in which {"#": n} stands for part n.

    gzip looks back only 32 kB, which is less than a step. So a part that repeats is stored once,
    and those in the same place of each step, which differ little, are stored side by side.
    """
    numbers: dict[str, int] = {}
    by_place = defaultdict[str, list[str]](list)

    def written(value: Any, place: str) -> str:
        if isinstance(value, dict):
            pairs = (f"{_json(k)}:{referred(item, f'{place}.{k}')}" for k, item in value.items())
            return f"{{{','.join(pairs)}}}"
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            return f"[{','.join(referred(item, place) for item in value)}]"
        return _json(value)

    def referred(value: Any, place: str) -> str:
        if len(text := written(value, place)) < SHORTEST_PART:
            return text
        if text not in numbers:
            numbers[text] = len(numbers)
            by_place[place].append(f'"{numbers[text]}":{text}')
        return f'{{"#":{numbers[text]}}}'

    whole = written(value, "")
    return f'{{"whole":{whole},"parts":{{{",".join(chain(*by_place.values()))}}}}}'


def compressed(content: bytes) -> str:
    """gzip in Base64, which has no character that could end a script or open a tag."""
    return base64.b64encode(gzip.compress(content, compresslevel=7, mtime=0)).decode()


_json = json.JSONEncoder(separators=(",", ":")).encode
