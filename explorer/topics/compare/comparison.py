"""What the Compare lessons share: their settings, and the models and studies worked out so far."""

import time
from collections import deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np
import pandas as pd

from explorer.data.dataset import Dataset
from explorer.ensembles.adaboost import NoBetterThanChance
from explorer.fitted.boosting import trees_a_round
from explorer.fitted.ensemble import EnsembleSpec
from explorer.fitted.exports import Export, of_model
from explorer.formats import call
from explorer.topics.compare.models import TITLES, EnsembleFit, Fit, default_specs, fit_model
from explorer.topics.compare.wording import models_table
from explorer.views import cache, settings, sources
from explorer.views.blocks import Panel, Words
from explorer.views.ensemble_panels import affordable_data
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, on_item

Result = TypeVar("Result")
SPARE_ROWS = 10
HEAVY_CELLS = 40_000
"""Above this, fitting every model many times over takes more than a few seconds."""
_put_off = deque[int](maxlen=10_000)
"""Hashes of the jobs that were lately run as a view's `pending`. None is put off a second time, so
a study comes to an end even if the cache cannot keep its results."""


def lesson(title: str, view: Callable[[Visit], View]) -> Lesson:
    """A Compare lesson. All open on the same rows, since they leave the verdict to Scores."""
    data = Choice("spirals", rows=1000, noise=0.4)
    return Lesson(title, view, data, obstacle, key_settings=("data", "wrong"), decides=["test"])


def obstacle(data: Dataset) -> str:
    enough = len(data.y) >= len(data.classes) + SPARE_ROWS
    return "" if enough else "There are too few rows to compare models on."


def _prepared_data(visit: Visit) -> Dataset:
    """The visit's data from now on: with test rows, sampled if large, and mislabelled if asked."""
    if not len(visit.data.test):
        visit.data = sources.dataset(visit, visit.choice._replace(hold_out=True))
        held = f"{len(visit.data.test):,} of the {len(visit.data.y):,}"
        visit.notices.append(f"A comparison needs test rows, so {held} are held out.")
    data = affordable_data(visit, trees_a_round(visit.data))
    tip = "The share of training rows given a wrong label. Test rows keep their true ones."
    wrong = visit.sidebar.slider(
        "Wrong labels", "wrong", range(0, 41, 5), 0, ["asked"], format="%d%%", help=tip
    )
    if wrong:
        visit.notices.append(f"{wrong}% of the training labels are wrong, in every fold too.")
    visit.data = cache.about(data, ("mislabelled", wrong), lambda: mislabelled(data, wrong / 100))
    titles = {"auto": "Automatic"} | {key: TITLES[key] for key in default_specs(data, ())}
    tip = "Automatic is the leader under Scores, and otherwise the forest. Or click a model."
    visit.sidebar.select("Highlight", "model", titles, "auto", help=tip)
    return visit.data


def mislabelled(data: Dataset, share: float) -> Dataset:
    """The data with this share of its training rows given another class, or another's number.

    A larger share spoils the same rows and more. The test rows keep their true labels.
    """
    if not share:
        return data
    rng = np.random.default_rng(0)
    rows, y = rng.permutation(data.train), data.y.copy()
    if data.is_regression:
        wrong = y.iloc[np.roll(rows, 1)].to_numpy()
    else:
        places = data.target[rows].astype(int) + rng.integers(1, len(data.classes), len(rows))
        wrong = pd.Index(data.classes)[places % len(data.classes)].to_numpy()
    spoilt = round(share * len(rows))
    y.iloc[rows[:spoilt]] = wrong[:spoilt]
    code = call("mislabelled", data.code, repr(share))
    return replace(data, y=y, labels=data.classes, key=(data.key, "mislabelled", share), code=code)


class Comparison:
    """The models, and studies of them, as far as they can be worked out by the visit's deadline."""

    def __init__(self, visit: Visit, has_axes: bool = False) -> None:
        """The models get every feature, unless a lesson `has_axes` and only those are chosen."""
        self.visit, self.data = visit, _prepared_data(visit)
        every = tuple[str, ...](self.data.X)
        self.features, self.plotted = settings.features(visit) if has_axes else (every, ())
        self.encoded = cache.encoded(self.data, self.features)
        self.pending: Callable[[], None] | None = None  # the first job that had to wait
        specs = default_specs(self.data, self.features)
        jobs = {key: partial(self._fit, key, spec) for key, spec in specs.items()}
        self.fits = [*self._results("fits", jobs, at_least_one=True).values()]

    def study(
        self, name: Hashable, fits: Sequence[Fit], job: Callable[[Fit], Result]
    ) -> dict[str, Result]:
        """The results so far of a job on each of these models, by key."""
        return self._results(name, {fit.key: partial(job, fit) for fit in fits})

    def may_run(self, name: str, label: str) -> bool:
        """Whether a study may start. On large data, a button with this label has to ask for it."""
        visit, heavy = self.visit, self.encoded.X.size * trees_a_round(self.data) > HEAVY_CELLS
        waits = heavy and visit.context.deadline is not None and visit.link.text("asked") != name
        if waits:
            visit.toolbar.button(label, {"asked": name}, primary=True)
        return not waits

    def highlighted(self, fits: Sequence[Fit], usual: str = "forest") -> Fit:
        """The link's model, or else the usual one, or until that is fitted, the first."""
        by_key = {fit.key: fit for fit in fits}
        return by_key.get(self.visit.link.text("model")) or by_key.get(usual) or fits[0]

    def view(
        self,
        say: Sequence[str],
        grid: str,
        panels: Sequence[Panel],
        script: str,
        models: Mapping[str, Export],
    ) -> View:
        """A view with the Models tab, and with any job that is still to do."""
        extras = {"Models": lambda: [Words("html", models_table(self.fits))]}
        return View(say, grid, panels, script, models, extras, pending=self.pending)

    def _fit(self, key: str, spec: EnsembleSpec) -> Fit:
        if key == "tree":  # the first fit may load a kernel, which must not be timed
            fit_model(key, spec, self.encoded)
        fit = fit_model(key, spec, self.encoded)
        _ = fit.curve  # the slow part, done while the spinner shows
        return fit

    def _results(
        self, study: Hashable, jobs: Mapping[str, Callable[[], Result]], at_least_one: bool = False
    ) -> dict[str, Result]:
        """The results that are cached or in time, less any that AdaBoost could not start on."""
        deadline, results = self.visit.context.deadline, dict[str, Result]()
        for key, job in jobs.items():
            what, doing = (study, self.features, key), f"Fitting: {TITLES[key]}"
            work = partial(cache.about, self.data, what, partial(_attempt, job), doing)
            mark = hash((self.data.key, what))
            late = deadline is not None and time.monotonic() > deadline
            needed = (at_least_one and not results) or mark in _put_off
            if late and not needed and not cache.knows(self.data, what):
                self.pending = self.pending or partial(_run_later, work, mark)
            elif (result := work()) is not None:
                results[key] = result
        return results


def _attempt(job: Callable[[], Result]) -> Result | None:
    try:
        return job()
    except NoBetterThanChance:
        return None


def _run_later(work: Callable[[], object], mark: int) -> None:
    work()
    _put_off.append(mark)


clicked_model = on_item(lambda key: {"model": key})


def exports(fits: Sequence[Fit], rounds: int | None = None) -> dict[str, Export]:
    """The models that have rules, by title. Ensembles stop after `rounds`, if that is given."""
    models = {}
    for fit in fits:
        if rounds is None or not isinstance(fit, EnsembleFit):
            model = fit.model if fit.trees else None
        else:
            model = fit.model.first(min(rounds, fit.model.n_rounds_)) if rounds else None
        if model is not None:
            models[fit.title] = of_model(fit.data, fit.spec.features, model)
    return models
