"""Rates: boost at several learning rates, and let validation rows choose a rate and a round."""

from dataclasses import replace
from textwrap import fill
from typing import NamedTuple

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, INK, PAPER, QUIET, TRAIN, Figure, Trace
from explorer.data.dataset import TINY, Dataset, held_out
from explorer.fitted.boosting import diverged, losses, trees_a_round
from explorer.fitted.ensemble import EnsembleSpec, fit_ensemble
from explorer.fitted.scoring import loss_name
from explorer.fitted.scripts import construction, fitting_script
from explorer.formats import count, exact, number
from explorer.markup import accent, bold, plain, table
from explorer.topics.boosting.boosters import RATES, chosen_booster, divergence_note
from explorer.trees.arrays import Floats, Integers
from explorer.trees.progress import in_turn
from explorer.views import cache
from explorer.views.blocks import Panel
from explorer.views.ensemble_panels import affordable_data
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, on_item

ROUNDS = 300
CHOSEN = {"color": ACCENT, "width": 3.5}
DASHES = ("solid", "dash", "dashdot", "longdash")


def view(visit: Visit) -> View:
    data, seed = affordable_data(visit, len(RATES) * trees_a_round(visit.data)), visit.choice.seed
    spec = chosen_booster(visit, tuple(data.X)).but(n_estimators=ROUNDS)
    key = spec.but(learning_rate=None), "rates"
    runs = cache.about(data, key, lambda: runs_by_rate(data, spec, seed), "Boosting at each rate")
    chosen = runs[RATES.index(spec.parameters()["learning_rate"])]
    return View(
        say=describe_rates(data, runs, chosen),
        grid='"all one" 1fr "all table" auto / 3fr 2fr',
        panels=panels(runs, chosen, loss_name(data)),
        script=rates_script(data, spec, seed),
    )


class Run(NamedTuple):
    """Boosting at one rate, on the training rows less those kept for validation."""

    rate: float
    validation: Floats  # the loss after 0, 1, 2, … rounds
    training: Floats
    test: Floats | None

    @property
    def best_round(self) -> int:
        return int(self.validation.argmin())


def validation_rows(data: Dataset, seed: int) -> Integers:
    """A random fifth of the training rows, class by class where that is possible."""
    labels = np.zeros(len(data.train)) if data.is_regression else data.target[data.train]
    return np.sort(data.train[held_out(np.unique(labels, return_inverse=True)[1], seed)])


def runs_by_rate(data: Dataset, spec: EnsembleSpec, seed: int) -> list[Run]:
    kept = validation_rows(data, seed)
    rest = replace(data, train=np.setdiff1d(data.train, kept), key=(data.key, "validation", seed))

    def run(rate: float) -> Run:
        fit = fit_ensemble(rest, spec.but(learning_rate=rate))
        test = losses(fit, data.test) if len(data.test) else None
        return Run(rate, losses(fit, kept), losses(fit, rest.train), test)

    return in_turn(run, RATES)


def describe_rates(data: Dataset, runs: list[Run], chosen: Run) -> tuple[str, str]:
    best, last = chosen.best_round, len(chosen.validation) - 1
    lowest = bold(number(chosen.validation[best]))
    after = f"and is back up to {number(chosen.validation[-1])} by round {last}"
    if number(chosen.validation[-1]) == number(chosen.validation[best]):
        after = "the last, so more rounds might help" if best == last else "and ends no higher"
    if diverged(chosen.training)[-1]:
        after = f"and then {bold('diverges')}, to {number(chosen.validation[-1])} by round {last}"
    winner = min(runs, key=lambda run: run.validation.min())
    choice = f"rate {bold(exact(winner.rate))} and {bold(count(winner.best_round, 'round'))}"
    return (
        f"At {accent(f'rate {exact(chosen.rate)}')} the {loss_name(data, 'validation')} is lowest, "
        f"{lowest}, at round {bold(best)}, {after}.",
        f"Validation rows are a fifth of the training rows, set aside. They choose "
        f"{choice if winner.best_round else 'no trees at all, since no rate beats the start'}.",
    )


def panels(runs: list[Run], chosen: Run, loss: str) -> list[Panel]:
    clicked = on_item(lambda rate: {"rate": float(rate)})
    every, every_key = rate_curves(runs, chosen, loss), line_key(rate_looks(runs, chosen))
    one, one_key = run_curves(chosen, loss), line_key({"training": TRAIN, "validation": CHOSEN})
    warning = divergence_note(chosen.training)
    return [
        Panel("all", "Validation loss at each rate", every, on_click=clicked, key=every_key),
        Panel("one", f"Rate {exact(chosen.rate)}", one, warning, key=one_key),
        Panel("table", "Each rate at its best round", rate_table(runs, chosen), loss),
    ]


def rate_table(runs: list[Run], chosen: Run) -> str:
    def row(run: Run) -> list[str]:
        write = accent if run is chosen else plain
        scores = [run.validation] + ([] if run.test is None else [run.test])
        cells = [exact(run.rate), run.best_round, *(number(s[run.best_round]) for s in scores)]
        return [*map(write, cells)]

    head = ["Rate", "Best round", "Validation", "Test"][: len(row(chosen))]
    return table(head, map(row, runs))


def rate_looks(runs: list[Run], chosen: Run) -> dict[str, dict[str, object]]:
    return {
        exact(run.rate): (CHOSEN if run is chosen else {"color": QUIET, "width": 2})
        | {"dash": dash}
        for run, dash in zip(runs, DASHES, strict=True)
    }


def rate_curves(runs: list[Run], chosen: Run, loss: str) -> Figure:
    """Each rate's validation loss, with a dot at its lowest. A click names a rate."""
    traces = []
    for run, (name, look) in zip(runs, rate_looks(runs, chosen).items(), strict=True):
        traces.append(loss_line(run.validation, look, f"rate {name}", run.rate))
    traces += [lowest_dot(run, INK) for run in runs if run is not chosen]
    traces.append(lowest_dot(chosen, ACCENT))
    start, lowest = chosen.validation[0], min(run.validation.min() for run in runs)
    highest = max(run.validation.max() for run in runs)
    # A rate that diverges would flatten all the others.
    top = min(highest, start + 0.35 * (start - lowest)) if lowest < start else highest
    pad = (top - lowest) * 0.07 or 1
    alt_texts = (curve_alt_text(f"At rate {exact(run.rate)}, it", run.validation) for run in runs)
    return style.described(over_rounds(traces, loss, range=[lowest - pad, top + pad]), *alt_texts)


def run_curves(run: Run, loss: str) -> Figure:
    """One rate's training and validation loss."""
    traces = [
        loss_line(run.training, TRAIN, "training", run.rate),
        loss_line(run.validation, CHOSEN, "validation", run.rate),
        lowest_dot(run, ACCENT),
    ]
    alt_texts = (
        curve_alt_text("Training loss", run.training),
        curve_alt_text("Validation loss", run.validation),
    )
    return style.described(over_rounds(traces, loss, rangemode="tozero", nticks=5), *alt_texts)


def loss_line(losses: Floats, look: dict[str, object], name: str, rate: float) -> Trace:
    rounds, tip = np.arange(1, len(losses)), style.tooltip(f"{name}, round %{{x}}: %{{y:.4~g}}")
    return style.line(rounds, losses[1:], look, customdata=[rate] * len(rounds), **tip)


def lowest_dot(run: Run, colour: str) -> Trace:
    rounds = [run.best_round] if run.best_round else []  # a log axis has no round 0
    marker = {"color": colour, "size": 14, "line": {"color": PAPER, "width": 1.5}}
    return style.dots(rounds, run.validation[rounds], marker, cliponaxis=False)


def curve_alt_text(name: str, losses: Floats) -> str:
    return alt_text.curve(name, range(len(losses)), losses, "at round {}")


def over_rounds(traces: list[Trace], loss: str, **up: object) -> Figure:
    last = len(traces[0]["x"])
    ticks = {"tickvals": [1, 3, 10, 30, 100, 300], "range": [0, np.log10(last)]}
    return style.figure(
        traces,
        xaxis=style.axis("rounds, on a log scale", type="log", **ticks),
        yaxis=style.axis(loss, showgrid=True, **up),
        margin={"l": 60, "r": 20, "t": 10, "b": 46},
    )


def rates_script(data: Dataset, spec: EnsembleSpec, seed: int) -> str:
    if data.is_regression:
        loss, stages, options = "root_mean_squared_error", "staged_predict", ""
    else:
        loss, stages, options = "log_loss", "staged_predict_proba", ", labels=model.classes_"
    loop = [
        construction(spec, learning_rate="rate"),
        "model.fit(X[~aside], y[~aside])",
        f"stages = model.{stages}(X[aside])",
        f"losses = [{loss}(y[aside], stage{options}) for stage in stages]",
        'print("rate", rate, "is best at round", np.argmin(losses) + 1, "with", min(losses))',
    ]
    places = np.flatnonzero(np.isin(data.train, validation_rows(data, seed)))
    body = [
        "# The page's validation rows: a random fifth of the training rows, by their places in X.",
        fill(f"validation = {places.tolist()}", width=88, subsequent_indent="    "),
        "aside = np.isin(np.arange(len(X)), validation)",
        f"for rate in {list(RATES)}:",
    ]
    imports = ["import numpy as np", f"from sklearn.metrics import {loss}"]
    return fitting_script(data, spec.features, body, imports, loop)


def needs_rows(data: Dataset) -> str:
    return "It needs enough rows to set some aside." if len(data.y) < TINY else ""


LESSON = Lesson("Rates", view, Choice("diabetes"), needs_rows, key_settings=("data", "rate"))
