"""Making a file's content small. Most of a step is the same as in the step before."""

import base64
import gzip
import json
from typing import Any

SHORTEST_PART = 48  # characters of JSON, below which a reference saves too little


def pooled(value: Any) -> str:
    """JSON for a list of parts, of which the last is `value`, and in which no part repeats.

    Within a part, {"#": n} stands for part n. gzip alone looks back only 32 kB, less than a step.
    """
    places: dict[str, int] = {}

    def written(value: Any) -> str:
        if isinstance(value, dict):
            pairs = (f"{_json(name)}:{referred(item)}" for name, item in value.items())
            return f"{{{','.join(pairs)}}}"
        if isinstance(value, list) and value and isinstance(value[0], dict | list):
            return f"[{','.join(map(referred, value))}]"
        return _json(value)

    def referred(value: Any) -> str:
        if len(text := written(value)) < SHORTEST_PART:
            return text
        return f'{{"#":{places.setdefault(text, len(places))}}}'

    whole = written(value)
    return f"[{','.join([*places, whole])}]"


def compressed(content: bytes) -> str:
    """gzip in Base64, which has no character that could end a script or open a tag."""
    return base64.b64encode(gzip.compress(content, compresslevel=7, mtime=0)).decode()


_json = json.JSONEncoder(separators=(",", ":")).encode
