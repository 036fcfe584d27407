"""Scores: which model wins, and whether its lead is more than the luck of the rows."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import stats

from explorer.charts.legends import dot_key
from explorer.charts.style import QUIET_BAND, Figure, Size
from explorer.data.dataset import Dataset
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.validation import rare_classes
from explorer.formats import listing
from explorer.markup import bold
from explorer.topics.compare.board import SMALL_DOT, Board, Line, error_scale, line_of
from explorer.topics.compare.comparison import Comparison, clicked_model, exports, lesson
from explorer.topics.compare.diagnostics import confusion_panel, fit_panel, roc_panel
from explorer.topics.compare.models import BOOSTERS, Fit, cross_validate, folds_of
from explorer.topics.compare.scripts import errors_script
from explorer.topics.compare.wording import duration, single_split
from explorer.trees.arrays import Floats
from explorer.views.blocks import Panel
from explorer.views.view import View
from explorer.views.visit import Visit

HEADS = ("CV mean", "one split", "fit time")
LEVEL = 0.05
"""How often chance alone may put any one of several equally good models ahead of another."""


def view(visit: Visit) -> View:
    comparison = Comparison(visit)
    fits, tip = comparison.fits, "k, in k-fold validation (`n_splits`)."
    folds = visit.more.slider("Folds", "folds", range(3, 11), 10, help=tip)

    def validate(fit: Fit) -> Floats:
        return cross_validate(folds_of(fit.encoded, folds), fit.key, fit.spec)

    runs = comparison.may_run("folds", f"Cross-validate: {folds} more fits of each model")
    errors = comparison.study(("folds", folds), fits, validate) if runs else {}
    ranked = ranking(fits, errors)
    chosen = comparison.highlighted(fits, ranked[0].fit.key if errors else "forest")
    board = leaderboard(ranked, chosen.key, visit.size("board"))
    key = dot_key({"within the noise (≈)": True, "behind": False}) if errors else ""
    title, note = ("Leaderboard", "mean ± 1 SD") if errors else ("Unranked", "a single split")
    panels = [Panel("board", title, board, note, clicked_model, key)]
    if visit.data.is_regression:
        grid = '"board fit" 1fr / 3fr 2fr'
        panels += [fit_panel(visit, chosen)]
    else:
        grid = '"board roc" 1fr "board confusion" 1fr / 2fr 1fr'
        if len(visit.data.classes) > 4:
            grid = '"board roc confusion" 1fr / 6fr 3fr 4fr'
        panels += [roc_panel(fits, chosen), confusion_panel(visit, chosen)]
    say = describe(ranked, waiting=bool(comparison.pending))
    return comparison.view(say, grid, panels, script(fits, folds), exports(fits))


class Ranked(NamedTuple):
    fit: Fit
    folds: Floats | None  # each fold's error, once it is known
    behind: bool  # the leader, by more than the noise


def ranking(fits: Sequence[Fit], folds: dict[str, Floats]) -> list[Ranked]:
    """The models by cross-validated error, and then those without one in the order given."""
    tested = [fit for fit in fits if fit.key in folds]
    tested.sort(key=lambda fit: round(folds[fit.key].mean(), 12))
    ranked = []
    for fit in tested:
        own, best = folds[fit.key], folds[tested[0].key]
        ranked.append(Ranked(fit, own, folds_differ(fit.data, own, best, len(fits))))
    return ranked + [Ranked(fit, None, False) for fit in fits if fit.key not in folds]


def folds_differ(data: Dataset, first: Floats, second: Floats, models: int) -> bool:
    """Whether two of this many models differ in their folds' errors by more than the noise.

    This is the paired t-test, widened because folds share training rows (Nadeau and Bengio 2003).
    It is held to Tukey's bar for every pair at once, so the two may be picked by these very errors.
    """
    gaps, folds = first - second, len(first)
    # Mistakes come in whole rows, so small folds can show the very same gap by chance.
    rounding = 0 if data.is_regression else (folds / len(data.train)) ** 2 / 6
    variance = (gaps.var(ddof=1) + rounding) * (1 / folds + 1 / (folds - 1))
    return bool(abs(gaps.mean()) > _critical_t(models, folds) * variance**0.5)


@cache
def _critical_t(models: int, folds: int) -> float:
    """The |t| that the widest gap among this many equal models passes with probability `LEVEL`."""
    return stats.studentized_range.ppf(1 - LEVEL, models, folds - 1) / 2**0.5


def describe(ranked: Sequence[Ranked], waiting: bool) -> tuple[str, str]:
    """The page's one verdict: who leads, who is level, and the forest against the best booster."""
    leader, folds, _ = ranked[0]
    data, name = leader.data, error_name(leader.data)
    if folds is None:
        return (
            f"There is no verdict yet: these errors come from {single_split(data)}.",
            "Part of any gap on one split is luck. Cross-validation says how much.",
        )
    level = [s.fit.title for s in ranked[1:] if s.folds is not None and not s.behind]
    means = [s.folds.mean() for s in ranked if s.folds is not None]
    lead = "shares the lead" if np.isclose(means[1:], means[0], 1e-9, 0).any() else "leads"
    first = (
        f"{bold(leader.title)} {lead}{' so far' * waiting}, with an {name} of "
        f"{bold(error_text(data, folds.mean()))} over {len(folds)} folds. "
    )
    if waiting:
        return first, ""
    first += (
        f"Within the noise of it: {listing(level, most=4)}."
        if level
        else "It beats every other model by more than the noise."
    )
    return first, _forest_against_boosting(ranked)


def _forest_against_boosting(ranked: Sequence[Ranked]) -> str:
    known = [(fit, folds) for fit, folds, _ in ranked if folds is not None]
    forest, its = next(pair for pair in known if pair[0].key == "forest")
    booster, theirs = next(pair for pair in known if pair[0].key in BOOSTERS)
    verdict = f"the gap is {bold('within the noise')}"
    if folds_differ(forest.data, its, theirs, len(ranked)):
        winner, loser = (forest, booster) if its.mean() < theirs.mean() else (booster, forest)
        verdict = f"{bold(f'{winner.title} beats {loser.title}')} by more than the noise"
    one, other = (error_text(forest.data, folds.mean()) for folds in (its, theirs))
    return f"Forest has {one} and {booster.title}, the best booster, {other}: {verdict}."


def leaderboard(ranked: Sequence[Ranked], chosen: str, size: Size) -> Figure:
    """Each fold's error, and their mean ± one standard deviation, filled if level with the best."""
    data, lines = ranked[0].fit.data, []
    for fit, folds, behind in ranked:
        shown = "" if folds is None else "≈ " * (not behind) + error_text(data, folds.mean())
        cells = [shown, error_text(data, fit.error), duration(fit.seconds)]
        lines.append(line_of(fit, cells, chosen))
    lines[0] = lines[0]._replace(cells=[cell.removeprefix("≈ ") for cell in lines[0].cells])
    errors = [error for _, folds, _ in ranked if folds is not None for error in folds]
    if not errors:
        return _unranked(ranked, lines, size)
    scale = error_scale(f"{error_name(data)} in each fold", errors, data.is_regression)
    board, marks = Board(size, lines, HEADS, scale, spare=(1, 2)), []
    for i, (_, folds, behind) in enumerate(ranked):
        if folds is not None:
            mean, spread = folds.mean(), folds.std(ddof=1)
            marks += [
                board.stroke(i, [mean - spread, mean + spread], {"color": QUIET_BAND, "width": 16}),
                board.dots(i, folds, SMALL_DOT),
                board.dots(i, mean, lines[i].marker(hollow=behind)),
            ]
    return board.figure(marks)


def _unranked(ranked: Sequence[Ranked], lines: list[Line], size: Size) -> Figure:
    """The board before any cross-validation, with each model's test error."""
    data, errors = ranked[0].fit.data, [each.fit.error for each in ranked]
    scale = error_scale(error_name(data, "test"), errors, data.is_regression)
    board = Board(size, [line._replace(cells=line.cells[1:]) for line in lines], HEADS[1:], scale)
    return board.figure([board.dots(i, errors[i], line.marker()) for i, line in enumerate(lines)])


def script(fits: Sequence[Fit], folds: int) -> str:
    data = fits[0].data
    kind = "StratifiedKFold" if data.classes and not rare_classes(data, folds) else "KFold"
    then = [
        "# The page chooses the pruned tree's ccp_alpha afresh in each fold.",
        f"folds = {kind}({min(folds, len(data.train))}, shuffle=True, random_state=0)",
        "errors = cross_val_score(model, X, y, cv=folds, scoring=error)",
        'print(name, "cross-validated", errors.mean(), "±", errors.std(ddof=1))',
    ]
    imports = [f"from sklearn.model_selection import {kind}, cross_val_score"]
    return errors_script(fits, imports=imports, then=then)


LESSON = lesson("Scores", view)
