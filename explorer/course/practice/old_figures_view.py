"""How far a learner has got with a question, as far as its picture shows that."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from explorer.charts import style
from explorer.charts.style import ACCENT, CLEAR, Box, Size, Trace


class View(NamedTuple):
    size: Size
    chosen: int | None = None  # the option that the learner picked
    solved: bool = False
    best: tuple[int, ...] = ()  # the right options

    @property
    def lit(self) -> tuple[int, ...]:
        """The options in the accent: the right ones once solved, and until then the chosen."""
        return self.best if self.solved else () if self.chosen is None else (self.chosen,)

    def targets(self, options: Mapping[str, Box]) -> tuple[Trace, dict[str, Any]]:
        """Boxes that name their option on a click, and the same for the keyboard."""
        edges = [ACCENT if i in self.lit else CLEAR for i in range(len(options))]
        items = list(range(len(options)))
        trace = style.boxes(
            list(options.values()), CLEAR, edges, 3, customdata=items, hoverinfo="none"
        )
        buttons = [
            {"item": i, "box": box, "label": label}
            for i, (label, box) in enumerate(options.items())
        ]
        return trace, {"buttons": buttons}
