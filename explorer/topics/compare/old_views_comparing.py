"""What the Compare lessons share: the rows, the fitted models, and the one in the accent."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from explorer.data.dataset import Dataset
from explorer.ensembles.adaboost import NoBetterThanChance
from explorer.fitted.encoding import Encoded
from explorer.fitted.ensemble import affordable_rows
from explorer.fitted.exports import of_model
from explorer.topics.compare.old_arrivals import Arrivals
from explorer.topics.compare.old_studies_comparison import is_heavy, mislabelled, trees_a_round
from explorer.topics.compare.old_studies_entrants import (
    EnsembleEntry,
    Entrant,
    Entry,
    fit_entry,
    lineup,
)
from explorer.trees.arrays import Floats
from explorer.trees.grid import Grid
from explorer.ui import cached, link, sources, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.saving import Shown
from explorer.ui.stage import Click

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False)
class Field:
    encoded: Encoded
    entries: list[Entry]  # those that have arrived
    arrivals: Arrivals

    @property
    def data(self) -> Dataset:
        return self.encoded.data

    def study(
        self, name: Hashable, entries: Sequence[Entry], job: Callable[[Entry], Result]
    ) -> dict[str, Result]:
        """The results so far by model, less any that AdaBoost could not start on."""
        study = (name, *self.encoded.schema.names)
        results = self.arrivals.gather(study, [(e.title, e) for e in entries], _or_none(job))
        return {e.key: r for e, r in zip(entries, results, strict=False) if r is not None}

    def may_run(self, name: str, label: str) -> bool:
        """On large data, only after a click."""
        return not is_heavy(self.encoded) or self.arrivals.agreed(name, label)


def rows_for(sidebar: Sidebar) -> Dataset:
    """The visitor's data, with test rows, sampled if it is large, and mislabelled if they ask."""
    data = sidebar.dataset()
    if not len(data.test):
        data = sources.dataset(sidebar.choice._replace(hold_out=True))
        held = f"{len(data.test):,} of the {len(data.y):,}"
        sidebar.notice += f" A comparison needs test rows, so {held} are held out."
    data = sidebar.sample(data, affordable_rows(data, trees_a_round(data)))
    tip = "The share of training rows given a wrong label. Test rows keep their true ones."
    with sidebar.main:
        wrong = widgets.slider("Wrong labels", "wrong", 0, 40, 0, step=5, format="%d%%", help=tip)
    if wrong:
        sidebar.notice += f" {wrong}% of the training labels are wrong, in every fold too."
    return cached.about(data, ("mislabelled", wrong), lambda: mislabelled(data, wrong / 100))


def field_of(data: Dataset, features: tuple[str, ...]) -> Field:
    encoded, arrivals = cached.encoded(data, features), Arrivals(data)

    def fit(entrant: Entrant) -> Entry:
        if entrant.key == "tree":  # the first fit may load a kernel, which must not be timed
            fit_entry(encoded, entrant)
        entry = fit_entry(encoded, entrant)
        _ = entry.curve  # the slow part, done while the spinner shows
        return entry

    entrants = [(entrant.title, entrant) for entrant in lineup(data)]
    entries = arrivals.gather(("entries", *features), entrants, _or_none(fit))
    return Field(encoded, [entry for entry in entries if entry], arrivals)


def outcomes_on(entry: Entry, grid: Grid, rounds: int) -> Floats:
    """A model without rounds is painted once, and not at every step."""
    if isinstance(entry, EnsembleEntry):
        return entry.outcomes_on(grid, rounds)
    points = (grid.features, grid.across.tobytes(), grid.up.tobytes(), grid.through.tobytes())
    what = (entry.entrant, entry.features, points)
    return cached.about(entry.data, what, lambda: entry.outcomes_on(grid, rounds))


def highlight_control(data: Dataset) -> None:
    titles = {"auto": "Automatic"} | {entrant.key: entrant.title for entrant in lineup(data)}
    tip = "Automatic is the leader under Scores, and otherwise the forest. Or click a model."
    widgets.select("Highlight", "model", titles, "auto", help=tip)


def chosen(entries: Sequence[Entry], usual: str = "forest") -> Entry:
    """The link's model, or else the usual one, or until that has arrived, the first."""
    by_key = {entry.key: entry for entry in entries}
    return by_key.get(link.text("model")) or by_key.get(usual) or entries[0]


def choose(click: Click) -> None:
    if click.item:
        link.write(model=click.item)


def saved(script: str, entries: Sequence[Entry], rounds: int | None = None) -> Shown:
    """With downloads for the models that have rules, stopped after `rounds` if that is given."""
    exports = {}
    for entry in entries:
        cut = rounds is not None and isinstance(entry, EnsembleEntry)
        if entry.trees and (rounds or not cut):
            model = (
                entry.model.first(min(rounds or 0, entry.model.n_rounds_)) if cut else entry.model
            )
            exports[entry.title] = of_model(entry.data, entry.features, model)
    return Shown(script, exports)


def _or_none(job: Callable[..., Result]) -> Callable[[object], Result | None]:
    def attempt(item: object) -> Result | None:
        try:
            return job(item)
        except NoBetterThanChance:
            return None

    return attempt
