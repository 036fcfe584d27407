"""Timing: how long exact boosting, histogram boosting and a forest take, as the rows grow."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.charts import style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, INK, QUIET, Box, Figure, Size, Trace
from explorer.charts.text import Label, labels, width_of
from explorer.charts.ticks import clear_ticks
from explorer.data.dataset import TEST_SHARE, Dataset
from explorer.ensembles.pool import CORES
from explorer.fitted.encoding import encode
from explorer.fitted.ensemble import (
    EnsembleSpec,
    FittedEnsemble,
    booster,
    error_on,
    fit_ensemble,
    forest,
)
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.scripts import construction, fitting_script
from explorer.fitted.timing import fit_time
from explorer.formats import count, listing, number
from explorer.markup import accent, bold, capital, plain, quiet, table
from explorer.topics.histogram.first_tree import LEAVES
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.progress import in_turn
from explorer.views import cache, sources
from explorer.views.blocks import Panel
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

EXACT, HISTOGRAM, FOREST = MODELS = ("Exact boosting", "Histogram boosting", "Forest")
ROUNDS, MOST_SECONDS, MOST_SIZES = 50, 4, 5
ENOUGH_SECONDS = 0.5  # after which a fit is not repeated
TRAINING_ROWS = (100, 300, 1000, 3000, 10_000, 30_000, 100_000)
SIZES = tuple(round(rows / (1 - TEST_SHARE)) for rows in TRAINING_ROWS)
CLOSE = 1.2
"""Times within this factor of each other can change places from one run to the next."""
MODEL_LOOKS = {
    EXACT: {"color": INK, "width": 2.5, "dash": "dash"},
    HISTOGRAM: {"color": ACCENT, "width": 3.5},
    FOREST: {"color": QUIET, "width": 2.5, "dash": "dot"},
}
SECONDS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)


def view(visit: Visit) -> View:
    data, generated = visit.data, bool(visit.choice.rows)
    counts = sizes(SIZES[-1] if generated else len(data.y))
    run, last = visit.link.whole("run", 0, 999_999, 0), len(counts)
    done = visit.link.whole("step", 0, last, 0) == last
    changes = {"step": last, "run": run + done or None}  # a new run is not in the cache
    visit.header.button("Time again" if done else "Time every size", changes)
    step = visit.steps("Size", last, 0)

    results: list[Timings] = []
    for rows in counts[:step]:
        models, sample = tuple(results[-1].by_model) if results else MODELS, with_rows(visit, rows)
        doing = f"Timing {count(len(sample.train), 'row')}"
        job = partial(time_models, sample, models)
        results.append(cache.about(sample, (models, run), job, doing))

    if results:
        share = len(data.train) / len(data.y)
        planned = [each.rows for each in results] + [round(rows * share) for rows in counts[step:]]
        grid = '"times models" auto "times errors" 1fr / 3fr 2fr'
        note = "" if generated else "on samples of this table"
        panels = time_panels(visit, results, planned, note)
    else:
        grid, panels = '"cuts models" 1fr / 3fr 2fr', work_panels(visit, counts)
    return View(describe(results), grid, panels, script(with_rows(visit, counts[max(step - 1, 0)])))


def with_rows(visit: Visit, rows: int) -> Dataset:
    """The visit's data with this many rows: made by its generator, or sampled from its table."""
    data, choice = visit.data, visit.choice
    if choice.rows:
        return sources.dataset(visit, choice._replace(rows=rows, hold_out=bool(len(data.test))))
    return cache.about(data, ("sample", rows), lambda: data.at_most(rows))


class Timing(NamedTuple):
    seconds: float
    error: float | None  # on the test rows


class Timings(NamedTuple):
    """All the models on one number of training rows. One that ran out of time is left out."""

    rows: int
    by_model: dict[str, Timing]


def model_specs(data: Dataset) -> dict[str, EnsembleSpec]:
    """The three models by title. The boosters differ only in their bins."""
    features = tuple(data.X)
    exact = booster(data, features, n_estimators=ROUNDS, max_depth=None, max_leaf_nodes=LEAVES)
    return {
        EXACT: exact,
        HISTOGRAM: exact.but(max_bins=MAX_BINS),
        FOREST: forest(data, features, n_estimators=ROUNDS, random_state=0),
    }


def sizes(available: int) -> list[int]:
    """The numbers of rows to time, test rows included, up to those available or worth timing."""
    most = min(available, SIZES[-1])
    return [*(size for size in SIZES if 1.5 * size < most), most][-MOST_SIZES:]


def cuts_to_try(data: Dataset) -> dict[str, int]:
    """The most cuts that each booster scores at a root: between neighbouring values, or bins."""
    gaps = (data.X_train.nunique() - 1).clip(lower=0)
    return {EXACT: int(gaps.sum()), HISTOGRAM: int(gaps.clip(upper=MAX_BINS - 1).sum())}


def time_models(data: Dataset, models: Collection[str]) -> Timings:
    specs = model_specs(data)
    timings = in_turn(lambda model: _timing(data, specs[model]), list(models))
    return Timings(len(data.train), {m: t for m, t in zip(models, timings, strict=True) if t})


def _timing(data: Dataset, spec: EnsembleSpec) -> Timing | None:
    """One model's time and test error, or None if it runs out of time."""
    fit_ensemble(data.at_most(SIZES[0]), spec.but(n_estimators=1))  # compiling is not timed
    model = spec.build()
    try:
        seconds = fit_time(model, data.X_train, data.y_train, ENOUGH_SECONDS, MOST_SECONDS)
    except TimeoutError:
        return None
    if not len(data.test):
        return Timing(seconds, None)
    fit = FittedEnsemble(encode(data, spec.features), spec, model)
    outcomes = fit.outcomes(fit.encoded.X[data.test], fit.rounds)
    return Timing(seconds, error_on(data, data.test, outcomes))


def describe(results: Sequence[Timings]) -> tuple[str, str]:
    if not results:
        return (
            f"Each step times two boosters of {ROUNDS} rounds and a forest of {ROUNDS} trees, "
            "on more rows than the last.",
            f"A model that takes over {MOST_SECONDS} seconds is stopped, and leaves the race.",
        )
    rows, timings = results[-1]
    out = [model.lower() for model in MODELS if model not in timings]
    stopped = f"Out of the race for taking over {MOST_SECONDS} s: {listing(out)}." if out else ""
    if HISTOGRAM not in timings:
        return f"Histogram boosting did not finish on {count(rows, 'row')}.", stopped
    own = timings[HISTOGRAM].seconds
    others = [
        f"{_speed(timings[model].seconds / own)} {name}"
        for model, name in ((EXACT, "exact boosting"), (FOREST, "the forest"))
        if model in timings
    ]
    noise = quiet("Other work on this machine changes the times.")
    took = f"On {count(rows, 'row')}, {accent('histogram boosting')} took {_seconds(own)}"
    return f"{took}{': ' if others else ''}{listing(others)}.", stopped or noise


def _speed(ratio: float) -> str:
    if 1 / CLOSE < ratio < CLOSE:
        return "about as long as"
    return bold(f"{max(ratio, 1 / ratio):.1f} times as {'fast' if ratio > 1 else 'long'}") + " as"


def _seconds(seconds: float) -> str:
    return f"{number(seconds, 2)} s"


def timing_table(data: Dataset, results: Sequence[Timings]) -> str:
    how = {
        EXACT: f"every cut, {LEAVES} leaves, 1 core",
        HISTOGRAM: f"{MAX_BINS} bins, {LEAVES} leaves, 1 core",
        FOREST: f"full trees, {count(CORES, 'core')}",
    }

    def cells(model: str) -> list[str]:
        if not results or model not in results[-1].by_model:
            return [quiet("stopped" if results else "–"), quiet("–")]
        seconds, error = results[-1].by_model[model]
        return [plain(_seconds(seconds)), quiet("–") if error is None else error_text(data, error)]

    lines = ([f"{bold(model)}<br>{quiet(how[model])}", *cells(model)] for model in MODELS)
    return table(["Model", "Time", capital(error_name(data, "test"))], lines)


def work_panels(visit: Visit, counts: list[int]) -> list[Panel]:
    """What can be counted before anything is timed, for a class to guess the times from."""
    samples = (with_rows(visit, rows) for rows in counts)
    cuts = {len(s.train): cache.about(s, "cuts", partial(cuts_to_try, s)) for s in samples}
    bars = cut_bars(cuts, visit.size("cuts"))
    return [
        Panel("cuts", "Cuts to try at the root", bars, "at most, over all features"),
        Panel("models", "The models", timing_table(visit.data, []), "not timed yet"),
    ]


def cut_bars(cuts: Mapping[int, Mapping[str, int]], size: Size) -> Figure:
    """For each number of training rows, a bar a booster for the cuts that it tries."""
    counts = [(model, n) for by_model in cuts.values() for model, n in by_model.items()]
    names = [count(rows, "row") for rows in cuts]
    zero, most = max(map(width_of, names)) + 14, max(n for _, n in counts)
    scale = (size.width - zero - width_of(f"{most:,} histogram", bold=True) - 12) / (most or 1)
    pitch = min(size.height / len(cuts), 100)
    text = [
        Label(zero - 10, (i + 0.5) * pitch, name, position="middle left")
        for i, name in enumerate(names)
    ]
    bars, colours = [], []
    for i, (model, n) in enumerate(counts):
        y, end = (i // 2 + 0.31 + 0.38 * (i % 2)) * pitch, zero + max(n * scale, 2)
        colour, name = ACCENT if model == HISTOGRAM else QUIET, model.split()[0].lower()
        bars.append(Box(zero, end, y - 0.17 * pitch, y + 0.17 * pitch))
        colours.append(colour)
        text.append(Label(end + 6, y, f"{n:,} {name}", colour, model == HISTOGRAM, "middle right"))
    about = (
        f"On {name}: {each[EXACT]:,} exact cuts, and {each[HISTOGRAM]:,} between bins."
        for name, each in zip(names, cuts.values(), strict=True)
    )
    return style.described(style.canvas([style.boxes(bars, colours), labels(text)], size), *about)


def time_panels(visit: Visit, results: list[Timings], planned: list[int], note: str) -> list[Panel]:
    """The times, the latest as a table, and any test errors. `planned` are all the sizes."""
    data, span = visit.data, (np.log10(planned[0]) - 0.15, np.log10(planned[-1]) + 0.15)
    ticks = [(np.log10(n), f"{n:,}") for n in planned]

    def chart(name: str, measure: str, form: str, up: style.Options) -> Figure:
        kept = clear_ticks(ticks, span, visit.size(name).width - 80)
        across = style.axis("training rows", range=span, **kept)
        return style.fixed(model_curves(results, measure, form), across, up, hovermode="x")

    least = min((t.seconds for each in results for t in each.by_model.values()), default=1)
    reach = np.log10([min(least, 0.01) / 1.5, 1.5 * MOST_SECONDS])
    up = style.axis("seconds", type="log", range=reach, tickvals=SECONDS, showgrid=True)
    times, about = chart("times", "seconds", "%{y:.3~g} s", up), " ".join(map(_alt_text, results))
    panels = [
        Panel("times", "Time to fit", times, note, key=line_key(MODEL_LOOKS), description=about),
        Panel("models", f"On {count(results[-1].rows, 'row')}", timing_table(data, results)),
    ]
    if results[0].by_model and len(data.test):
        form = ".3~g" if data.is_regression else ".3~%"
        up = style.axis(rangemode="tozero", tickformat=form, nticks=4, showgrid=True)
        errors = chart("errors", "error", f"%{{y:{form}}}", up)
        about = "Each model's error against the number of rows. The table gives the latest."
        panels.append(Panel("errors", capital(error_name(data, "test")), errors, description=about))
    return panels


def model_curves(results: Sequence[Timings], measure: str, form: str) -> list[Trace]:
    """A line for each model, of one field of `Timing` against the logarithm of the rows."""
    traces = []
    for model, look in MODEL_LOOKS.items():
        done = [each for each in results if model in each.by_model]
        x = np.log10([each.rows for each in done])
        y = [getattr(each.by_model[model], measure) for each in done]
        tip = style.tooltip(f"{model}: {form}")
        traces.append(style.line(x, y, look, mode="lines+markers", marker={"size": 10}, **tip))
    return traces


def _alt_text(each: Timings) -> str:
    times = (f"{model} {number(t.seconds, 2)} seconds" for model, t in each.by_model.items())
    return f"On {count(each.rows, 'row')}: {', '.join(times) or 'none finished'}."


def script(data: Dataset) -> str:
    specs = {title.split()[0].lower(): spec for title, spec in model_specs(data).items()}
    loop = [
        "model.fit(X[:50], y[:50])  # so that compiling is not timed",
        "start = time.perf_counter()",
        "model.fit(X, y)",
        'print(model, time.perf_counter() - start, "seconds")',
    ]
    body = [construction(spec, name) for name, spec in specs.items()]
    body += [f"for model in [{', '.join(specs)}]:"]
    return fitting_script(data, tuple(data.X), body, ["import time"], loop)


LESSON = Lesson("Timing", view, Choice("spheres"), decides=["rows"])
