"""How a picture is shown: its size, and the learner's choice or the solution."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from explorer.charts import style
from explorer.charts.style import ACCENT, CLEAR, Box, Size, Trace


class Display(NamedTuple):
    size: Size
    chosen: int | None = None  # the option that the learner picked
    solved: bool = False
    best: tuple[int, ...] = ()  # the right options

    @property
    def zoom(self) -> float:
        """The factor by which text is enlarged, where there is room."""
        return 1.25 if self.size.width >= 600 and self.size.height >= 400 else 1.0

    @property
    def highlighted(self) -> tuple[int, ...]:
        """The options in the accent: the right ones once solved, and until then the chosen."""
        return self.best if self.solved else () if self.chosen is None else (self.chosen,)

    def targets(self, options: Mapping[str, Box]) -> tuple[Trace, dict[str, Any]]:
        """A trace with a clickable box for each option, and the same as keyboard buttons."""
        edges = [ACCENT if i in self.highlighted else CLEAR for i in range(len(options))]
        items = list(range(len(options)))
        trace = style.boxes(
            list(options.values()), CLEAR, edges, 3, customdata=items, hoverinfo="none"
        )
        buttons = [
            {"item": i, "box": box, "label": label}
            for i, (label, box) in enumerate(options.items())
        ]
        return trace, {"buttons": buttons}
