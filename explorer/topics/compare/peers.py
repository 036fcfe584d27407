"""Peers: our models against other libraries', with the same settings and rows, on one thread."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from explorer.charts.legends import dot_key
from explorer.charts.style import Figure, Size
from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import error_on, predictions
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.timing import fit_time
from explorer.formats import listing, percent
from explorer.markup import bold, quiet
from explorer.topics.compare.board import Board, Line, Scale, error_scale, line_of
from explorer.topics.compare.comparison import Comparison, clicked_model, exports, lesson
from explorer.topics.compare.libraries import (
    SCIKIT_LEARN,
    broken_libraries,
    encoder_for,
    missing_libraries,
    peers_of,
)
from explorer.topics.compare.models import TITLES, Fit
from explorer.topics.compare.scripts import errors_script
from explorer.topics.compare.wording import duration, models_table, single_split
from explorer.trees.arrays import Floats
from explorer.trees.progress import in_turn, part
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit

CLOSE = 0.1
"""Two predicted numbers agree if they are within this share of the target's standard deviation."""
ENOUGH_SECONDS = 0.15  # after which a fit is not repeated


def view(visit: Visit) -> View:
    comparison = Comparison(visit)
    ours = [fit for fit in comparison.fits if fit.trees]
    runs = comparison.may_run("peers", "Fit the other libraries’ models")
    results = comparison.study("peers", ours, against_peers) if runs else {}
    pairs = [pair for by_library in results.values() for pair in by_library.values() if pair]
    panels = [Panel("agree", "Ours", models_table(ours))]
    if pairs:
        chosen = visit.link.text("model")
        key = dot_key({"ours": True, "scikit-learn, or as named": False})
        scores = scores_board(pairs, chosen, visit.size("agree"))
        speeds = times_board(pairs, chosen, visit.size("speed"))
        panels = [
            Panel("agree", "Score and agreement", scores, "", clicked_model, key),
            Panel("speed", "Time", speeds, "on this machine, one thread each", clicked_model),
        ]
    grid = f'"agree {panels[-1].name}" 1fr "notes notes" auto / 1fr 1fr'
    broken = broken_libraries() if runs else []  # asking imports them, which takes a moment
    panels.append(Panel("notes", "", footnotes(visit.data, results, missing_libraries(), broken)))
    return comparison.view(describe(pairs), grid, panels, script(ours), exports(ours))


class Score(NamedTuple):
    error: float  # on the test rows
    seconds: float


class Pair(NamedTuple):
    """One of our models beside one library's."""

    fit: Fit
    library: str
    ours: Score
    theirs: Score
    agreement: float  # the share of test rows

    @property
    def speedup(self) -> float:
        return self.theirs.seconds / self.ours.seconds


def against_peers(fit: Fit) -> dict[str, Pair | None]:
    """The model beside each library's peer, or None where a peer refuses these rows.

    A peer's time leaves out the encoding that it needs. Ours includes reading the table.
    """
    data, model = fit.data, clone(fit.model)
    X = data.columns(fit.spec.features)
    X_train, X_test = X.take(data.train), X.take(data.test)
    classes, codes = np.unique(data.target[data.train], return_inverse=True)
    y = data.target[data.train] if data.is_regression else codes
    if "n_jobs" in model.get_params():
        model.set_params(n_jobs=1)
    with part(0, 0.2):
        ours = Score(fit.error, fit_time(model, X_train, y, ENOUGH_SECONDS))

    def against(library: str) -> Pair | None:
        encoder = encoder_for(peer := peers[library])
        try:
            seconds = fit_time(peer, encoder.fit_transform(X_train), y, ENOUGH_SECONDS)
            predicted = peer.predict(encoder.transform(X_test)).astype(float)
        except ValueError:  # for one, values that its 32-bit floats cannot hold or tell apart
            return None
        outcomes = predicted[:, np.newaxis]
        if data.classes:
            outcomes = np.eye(len(data.classes))[classes[predicted.astype(int)].astype(int)]
        theirs = Score(error_on(data, data.test, outcomes), seconds)
        return Pair(fit, library, ours, theirs, _agreement(fit, outcomes))

    peers = peers_of(model)  # loads the libraries, which the limit must come after
    with part(0.2, 1), threadpool_limits(1, "openmp"):
        return dict(zip(peers, in_turn(against, list(peers)), strict=True))


def _agreement(fit: Fit, theirs: Floats) -> float:
    data = fit.data
    apart = abs(predictions(data, fit.test_outcomes) - predictions(data, theirs))
    tolerance = 0 if data.classes else CLOSE * data.target[data.train].std()
    return float(np.mean(apart <= tolerance))


def describe(pairs: Sequence[Pair]) -> tuple[str, str]:
    if not pairs:
        return "Each of our models meets its peer, with the same settings and rows.", ""
    data, shares = pairs[0].fit.data, [pair.agreement for pair in pairs]
    agree = " to ".join(dict.fromkeys(map(percent, (min(shares), max(shares)))))
    widest = max(pairs, key=lambda pair: abs(pair.ours.error - pair.theirs.error))
    ours, theirs = (error_text(data, side.error) for side in (widest.ours, widest.theirs))
    gaps = (
        f"The widest gap is {widest.fit.title}: {ours} against {widest.library}’s {theirs}."
        if ours != theirs
        else "Their errors match."
    )
    slower = [f"{p.fit.title} against {p.library}" for p in pairs if round(p.speedup, 1) < 1]
    slow = f"Ours is slower for {listing(slower, most=2)}." if slower else "None of ours is slower."
    speed = times(geometric_mean(pair.speedup for pair in pairs))
    return (
        f"On {single_split(data)}, ours and theirs agree on {bold(agree)}. {gaps}",
        f"On one thread, ours fit at {bold(speed)} their speed, as a geometric mean. {slow}",
    )


def times(ratio: float) -> str:
    return f"{ratio:,.{int(ratio < 9.95)}f}×"


def footnotes(
    data: Dataset,
    results: Mapping[str, Mapping[str, Pair | None]],
    missing: Sequence[str],
    broken: Sequence[str],
) -> str:
    """HTML on what agreeing means, and on each peer that is absent and why."""
    notes = [
        f"{library} refused these rows for {TITLES[key]}."
        for key, by_library in results.items()
        for library, pair in by_library.items()
        if not pair
    ]
    if data.is_regression:
        notes.append(f"Predictions agree if they differ by at most {CLOSE} × the target’s SD.")
    if missing:
        notes.append(f"To add {listing(missing)}, install the “peers” extra.")
    if broken:
        notes.append(
            f"{listing(broken)} {'is' if len(broken) == 1 else 'are'} installed but cannot load. "
            "The usual cause is a missing OpenMP library: on a Mac, run “brew install libomp”."
        )
    return quiet(" ".join(notes))


def scores_board(pairs: Sequence[Pair], chosen: str, size: Size) -> Figure:
    data, errors = pairs[0].fit.data, [(pair.theirs.error, pair.ours.error) for pair in pairs]
    text = partial(error_text, data)
    lines = [
        _line(pair, [text(ours), text(theirs), percent(pair.agreement)], chosen)
        for pair, (theirs, ours) in zip(pairs, errors, strict=True)
    ]
    scale = error_scale(error_name(data, "test"), [*chain(*errors)], data.is_regression)
    return Board(size, lines, ("ours", "theirs", "agree"), scale, spare=(0, 1)).dumbbells(errors)


def times_board(pairs: Sequence[Pair], chosen: str, size: Size) -> Figure:
    seconds = [(pair.theirs.seconds, pair.ours.seconds) for pair in pairs]
    lines = [
        _line(pair, [duration(ours), duration(theirs), times(pair.speedup)], chosen)
        for pair, (theirs, ours) in zip(pairs, seconds, strict=True)
    ]
    scale = time_scale("fit time, log scale", [*chain(*seconds)])
    return Board(size, lines, ("ours", "theirs", "speed"), scale, spare=(0, 1)).dumbbells(seconds)


def time_scale(title: str, seconds: Sequence[float]) -> Scale:
    low, high = math.log10(min(seconds, default=0.01)), math.log10(max(seconds, default=1))
    low, high = low - 0.2, max(high + 0.2, low + 0.9)
    powers = range(math.ceil(low), math.floor(high) + 1)
    ticks = [(float(p), f"{10.0**p:g} s" if p >= 0 else f"{10.0 ** (p + 3):g} ms") for p in powers]
    return Scale(title, low, high, ticks, log=True)


def _line(pair: Pair, cells: list[str], chosen: str) -> Line:
    line = line_of(pair.fit, cells, chosen)
    return line if pair.library == SCIKIT_LEARN else line._replace(name=f"… against {pair.library}")


def script(fits: Sequence[Fit]) -> str:
    then = [
        "for library, peer in peers_of(model).items():",
        "    peer = make_pipeline(encoder_for(peer), peer).fit(X, y)",
        "    print(name, library, error(peer, X_test, y_test))",
    ]
    imports = [
        "from explorer.topics.compare.libraries import encoder_for, peers_of",
        "from sklearn.pipeline import make_pipeline",
    ]
    return errors_script(fits, imports=imports, then=then)


LESSON = lesson("Peers", view)
