"""The link holds the whole view, so that any view can be shared, reloaded or saved."""

import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias
from urllib.parse import parse_qsl, urlencode, urlsplit

from explorer.formats import exact

Changes: TypeAlias = Mapping[str, object]
"""New values for a link, by name. None removes one."""


@dataclass(frozen=True)
class Link:
    """A page and its settings. Each reader falls back to a default if a value is wrong."""

    page: str
    values: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def parse(cls, address: str) -> "Link":
        """The link in "grow?step=2", or in a whole address."""
        parts = urlsplit(address)
        return cls(parts.path.rstrip("/").rpartition("/")[2], dict(parse_qsl(parts.query)))

    def __str__(self) -> str:
        return f"{self.page}?{urlencode(self.values)}".removesuffix("?")

    def changed(self, changes: Changes) -> "Link":
        merged = {**self.values, **changes}
        return Link(self.page, {k: _spelled(v) for k, v in merged.items() if v is not None})

    def text(self, name: str) -> str:
        return self.values.get(name, "")

    def choice(self, name: str, options: Collection[str], default: str) -> str:
        return self.text(name) if self.text(name) in options else default

    def flag(self, name: str, default: bool = False) -> bool:
        return {"true": True, "false": False}.get(self.text(name), default)

    def number(self, name: str, least: float, most: float, default: float) -> float:
        """The value, or if that is out of range, the nearest that is allowed."""
        try:
            value = float(self.text(name))
        except ValueError:
            return default
        return min(max(value, least), most) if math.isfinite(value) else default

    def whole(self, name: str, least: int, most: int, default: int) -> int:
        return round(self.number(name, least, most, default))

    def wholes(self, name: str) -> tuple[int, ...] | None:
        """Whole numbers joined by hyphens, such as the branches that lead to a node."""
        valid = re.fullmatch(r"[0-9]{1,9}(-[0-9]{1,9})*", self.text(name))
        return tuple(map(int, self.text(name).split("-"))) if valid else None


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return "-".join(map(str, value))
    return exact(value) if isinstance(value, float) else str(value)
