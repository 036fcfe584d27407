"""Points drawn by hand on a 10 × 10 plane, kept to one decimal so that they fit in a link."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from explorer.data.dataset import Table

CLASSES = ("A", "B", "C", "D")
SIDE, MAX_POINTS = 10, 1000
SPACING, ERASER = 0.35, 0.45


class Point(NamedTuple):
    x: float
    y: float
    label: int


@dataclass(frozen=True)
class Drawing:
    points: tuple[Point, ...] = ()

    @classmethod
    def read(cls, text: str) -> "Drawing":
        """Each point is its class and then two digits each of x and y, in tenths: A1275."""
        found = re.findall(r"([A-D])([0-9]{2})([0-9]{2})", text)[:MAX_POINTS]
        return cls(tuple(Point(int(x) / 10, int(y) / 10, CLASSES.index(c)) for c, x, y in found))

    def written(self) -> str:
        return "".join(f"{CLASSES[c]}{10 * x:02.0f}{10 * y:02.0f}" for x, y, c in self.points)

    def painted(self, path: Iterable[tuple[float, float]], label: int) -> "Drawing":
        """With points along a path, wherever there is not one of that class close by."""
        points = list(self.points)
        for place in path:
            x, y = (min(max(round(value, 1), 0.1), SIDE - 0.1) for value in place)
            near = (
                p for p in points if p.label == label and math.dist((p.x, p.y), (x, y)) < SPACING
            )
            if len(points) < MAX_POINTS and not any(near):
                points.append(Point(x, y, label))
        return Drawing(tuple(points))

    def erased(self, path: Iterable[tuple[float, float]]) -> "Drawing":
        places = list(path)
        kept = (p for p in self.points if all(math.dist((p.x, p.y), at) > ERASER for at in places))
        return Drawing(tuple(kept))

    @property
    def classes_used(self) -> int:
        return len({point.label for point in self.points})

    def frame(self) -> pd.DataFrame:
        rows = [(x, y, CLASSES[label]) for x, y, label in self.points]
        return pd.DataFrame(rows, columns=["x1", "x2", "class"])

    def table(self) -> Table:
        """A class that is skipped keeps its place, so that the others keep their colours."""
        frame, last = self.frame(), max(point.label for point in self.points)
        y = frame.pop("class")
        return Table(frame, y, noun="point", labels=CLASSES[: last + 1])
