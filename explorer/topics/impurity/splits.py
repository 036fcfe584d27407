"""Two splits: which of them each measure prefers, with the arithmetic."""

from dataclasses import dataclass

import numpy as np

from explorer.charts.legends import class_key
from explorer.charts.node_pictures import split_picture
from explorer.fitted import impurity
from explorer.fitted.arithmetic import gain_sum
from explorer.fitted.impurity import CLASS_NAMES, Counts, Measure
from explorer.formats import listing, number
from explorer.markup import accent, bold, quiet, table
from explorer.topics.impurity import class_counts
from explorer.trees.impurity import TIE
from explorer.views.actions import Outcome, State
from explorer.views.blocks import Control, Look, Panel
from explorer.views.link import Link
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Visit

SPLITS = ("first", "second")  # their names in the link


def view(visit: Visit) -> View:
    rivals = read_rivals(visit.link)
    bar = visit.above.group("row", align="bottom").add(preset_picker(rivals))
    parent, unit = class_counts.boxes(bar, "parent", USUAL.parent), class_counts.entropy_unit(bar)
    if not any(parent):
        return View([class_counts.EMPTY])
    measures, sliders, panels = impurity.measures(unit), visit.above.group("columns"), []
    note, key = class_counts.marks_note(2 * sum(parent)), class_key(CLASS_NAMES[: len(parent)])
    for which, name in enumerate(SPLITS):
        sliders.group("columns").add(*(slider(rivals, which, i) for i in range(len(parent))))
        picture = split_picture(rivals.splits[which], visit.size(name))
        panels.append(Panel(name, f"Split {which + 1}", picture, note, key=key))
    return View(
        say=describe(rivals, measures),
        grid='"first second" 1fr "sums sums" auto / 1fr 1fr',
        panels=[*panels, Panel("sums", "", gain_table(rivals, measures))],
        script=script(rivals, unit),
    )


@dataclass(frozen=True)
class Rivals:
    """Two splits of one node, each given by the rows that it sends left."""

    parent: Counts
    first: Counts
    second: Counts

    @property
    def splits(self) -> list[tuple[Counts, Counts]]:
        return [
            (left, tuple(np.subtract(self.parent, left).tolist()))
            for left in (self.first, self.second)
        ]

    def winner(self, measure: Measure) -> int | None:
        """The index of the split that gains more, or None in a tie."""
        first, second = map(measure.gain, self.splits)
        return None if abs(first - second) <= TIE * measure.of(self.parent) else int(second > first)


PRESETS = {
    "Useless against useful": Rivals((100, 100, 100), (50, 50, 50), (100, 0, 0)),
    "Equal error rates": Rivals((400, 400), (300, 100), (200, 400)),
    "Gini against entropy": Rivals((40, 40), (30, 10), (40, 25)),
}
USUAL = PRESETS["Useless against useful"]


def read_rivals(link: Link) -> Rivals:
    """The link's two splits. Neither sends more rows of a class left than the parent has."""
    parent = class_counts.read(link, "parent", USUAL.parent)

    def left(name: str, default: Counts) -> Counts:
        wanted = (*(link.wholes(name) or default), *[0] * len(parent))
        return tuple(map(min, parent, wanted))

    return Rivals(parent, left("first", USUAL.first), left("second", USUAL.second))


def preset_picker(rivals: Rivals) -> Control:
    def chosen(title: str | None) -> Outcome:
        return vars(PRESETS[title]) if title else None

    titles = {title: f"{title}: {', '.join(map(str, p.parent))}" for title, p in PRESETS.items()}
    current = next((title for title, preset in PRESETS.items() if preset == rivals), None)
    look = Look(placeholder="Your own", width=300)
    return Control("select", "preset", "Example", current, chosen, titles, look=look)


def slider(rivals: Rivals, which: int, label: int) -> Control:
    """A slider that moves one class's rows between the children of split 0 or 1."""
    name, rows, (left, _) = SPLITS[which], rivals.parent[label], rivals.splits[which]

    def moved(sent_left: int, now: State) -> Outcome:
        before, _ = read_rivals(now.link).splits[which]
        return {name: class_counts.with_count(before, label, sent_left)}

    title = f"{'Split ' * (len(left) < 5)}{which + 1}: {CLASS_NAMES[label]} left"
    act, bounds, look = class_counts.on_newest(moved), (0, max(rows, 1), 1), Look(disabled=not rows)
    return Control("slider", f"{name}.{label}", title, left[label], act, bounds=bounds, look=look)


def describe(rivals: Rivals, measures: list[Measure]) -> tuple[str, str]:
    by_winner: dict[int | None, list[str]] = {}
    for measure in measures:
        name = measure.name if measure.criterion == "gini" else measure.name.lower()
        by_winner.setdefault(rivals.winner(measure), []).append(name)
    clauses = []
    for winner, names in by_winner.items():
        who, s = listing(names), ("s" if len(names) == 1 else "")
        choice = f"prefer{s} {accent(f'split {(winner or 0) + 1}')}"
        clauses.append(f"{who} {f'call{s} it a ' + bold('tie') if winner is None else choice}")
    one_sided = [str(i + 1) for i, split in enumerate(rivals.splits) if not all(map(any, split))]
    second = (
        "Gain is the parent's impurity less its children's, each weighted by its share of rows."
    )
    if one_sided:
        which = f"Split {one_sided[0]} leaves" if len(one_sided) == 1 else "Both splits leave"
        second = f"{which} a child empty. That changes nothing, so the gain is 0."
    return "; ".join(clauses) + ".", second


def gain_table(rivals: Rivals, measures: list[Measure]) -> str:
    """Both splits' arithmetic under each measure, and the winner."""

    def cell(measure: Measure, which: int) -> str:
        children, winner = rivals.splits[which], rivals.winner(measure)
        parts = [(sum(child), measure.of(child)) for child in children if any(child)]
        gain = measure.gain(children)
        result = accent(f"{number(gain)} wins") if winner == which else bold(number(gain))
        tie = quiet(" tie") if winner is None else ""
        return f"{gain_sum(measure.of(rivals.parent), parts, gain)} = {result}{tie}"

    rows = [[f"{bold(m.name)} {m.unit}", cell(m, 0), cell(m, 1)] for m in measures]
    return table([], rows, "worked rivals")


def script(rivals: Rivals, unit: str) -> str:
    imports, scale = ("import math\n\n", " / math.log(2)") if unit == "bits" else ("", "")
    return f"""{imports}{class_counts.script(rivals.parent, unit)}

for children in {[[list(child) for child in split] for split in rivals.splits]}:
    print(children)
    print("  Gini", explorer.gain(children, "gini"))
    print("  entropy, {unit}", explorer.gain(children, "entropy"){scale})
    print("  misclassification", explorer.gain(children, "misclassification"))"""


LESSON = Lesson("Two splits", view)
