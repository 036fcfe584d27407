"""The Compare page's boards: the leaderboard, tuning, and our models beside their peers."""

from collections.abc import Sequence
from typing import Any

from explorer.charts import style
from explorer.charts.style import LINE, PAPER, QUIET, QUIET_BAND, Figure, Size, Trace
from explorer.fitted.scoring import error_name, error_text
from explorer.formats import percent
from explorer.topics.compare.old_figures_board import Board, Line, error_scale, time_scale
from explorer.topics.compare.old_lessons_comparison import duration, settings_text, times
from explorer.topics.compare.old_studies_comparison import Standing
from explorer.topics.compare.old_studies_duels import Duel
from explorer.topics.compare.old_studies_entrants import Entry
from explorer.topics.compare.old_studies_peers import SCIKIT_LEARN
from explorer.topics.compare.old_studies_tuning import Tuning

_SMALL, _JOIN = {"color": QUIET, "size": 6, "opacity": 0.7}, {"color": LINE, "width": 3}


def leaderboard(standings: Sequence[Standing], chosen: str, size: Size) -> Figure:
    """Each fold's error, and their mean ± one standard deviation, filled if level with the best."""
    data, lines = standings[0].entry.data, []
    for entry, folds, behind in standings:
        shown = "" if folds is None else "≈ " * (not behind) + error_text(data, folds.mean())
        cells = [shown, error_text(data, entry.error), duration(entry.seconds)]
        lines.append(Line(entry.key, entry.title, cells, entry.key == chosen))
    lines[0] = lines[0]._replace(cells=[cell.removeprefix("≈ ") for cell in lines[0].cells])
    errors = [error for _, folds, _ in standings if folds is not None for error in folds]
    heads = ("CV mean", "one split", "fit time")
    if not errors:
        return _unranked(standings, lines, heads, size)
    scale = error_scale(f"{error_name(data)} in each fold", errors, data.is_regression)
    board, marks = Board(size, lines, heads, scale, spare=(1, 2)), []
    for i, (_, folds, behind) in enumerate(standings):
        if folds is not None:
            mean, spread = folds.mean(), folds.std(ddof=1)
            marks += [
                board.stroke(i, [mean - spread, mean + spread], {"color": QUIET_BAND, "width": 16}),
                board.dots(i, folds, _SMALL),
                board.dots(i, mean, _marker(lines[i], hollow=behind)),
            ]
    return board.figure(marks)


def trials_board(tunings: Sequence[Tuning], chosen: str, size: Size) -> Figure:
    """The cross-validated error of every setting tried, which tells its settings on hover."""
    data = tunings[0].default.data
    lines = [
        _line(t.default, [error_text(data, trial.error) for trial in (t.trials[0], t.best)], chosen)
        for t in tunings
    ]
    errors = [trial.error for tuning in tunings for trial in tuning.trials]
    scale = error_scale(f"cross-validated {error_name(data)}", errors, data.is_regression)
    board, marks = Board(size, lines, ("default", "tuned"), scale), []
    for i, tuning in enumerate(tunings):
        told = style.hover([settings_text(trial.settings) for trial in tuning.trials])
        marks += [
            board.dots(i, [trial.error for trial in tuning.trials], _SMALL | {"size": 8}, **told),
            *_pair(board, i, tuning.trials[0].error, tuning.best.error)[1:],
        ]
    return board.figure(marks)


def tuned_board(
    defaults: Sequence[Entry], tunings: Sequence[Tuning], chosen: str, size: Size
) -> Figure:
    data, tuned = defaults[0].data, {t.default.key: [t.tuned.error] for t in tunings}
    pairs = [[entry.error, *tuned.get(entry.key, [])] for entry in defaults]
    lines = [
        _line(entry, [*(error_text(data, error) for error in pair), ""][:2], chosen)
        for entry, pair in zip(defaults, pairs, strict=True)
    ]
    errors = [error for pair in pairs for error in pair]
    scale = error_scale(error_name(data, "test"), errors, data.is_regression)
    board = Board(size, lines, ("default", "tuned"), scale)
    marks = [trace for i, pair in enumerate(pairs) for trace in _pair(board, i, *pair)]
    return board.figure(marks)


def scores_board(duels: Sequence[Duel], chosen: str, size: Size) -> Figure:
    data, pairs = duels[0].entry.data, [(duel.theirs.error, duel.ours.error) for duel in duels]
    lines = [
        _duel_line(
            d, [error_text(data, ours), error_text(data, theirs), percent(d.agreement)], chosen
        )
        for d, (theirs, ours) in zip(duels, pairs, strict=True)
    ]
    errors = [error for pair in pairs for error in pair]
    scale = error_scale(error_name(data, "test"), errors, data.is_regression)
    return _paired(Board(size, lines, ("ours", "theirs", "agree"), scale, spare=(0, 1)), pairs)


def times_board(duels: Sequence[Duel], chosen: str, size: Size) -> Figure:
    pairs = [(duel.theirs.seconds, duel.ours.seconds) for duel in duels]
    lines = [
        _duel_line(duel, [duration(ours), duration(theirs), times(duel.speedup)], chosen)
        for duel, (theirs, ours) in zip(duels, pairs, strict=True)
    ]
    scale = time_scale("fit time, log scale", [seconds for pair in pairs for seconds in pair])
    return _paired(Board(size, lines, ("ours", "theirs", "speed"), scale, spare=(0, 1)), pairs)


def _unranked(
    standings: Sequence[Standing], lines: list[Line], heads: Sequence[str], size: Size
) -> Figure:
    """The board before any cross-validation, with each model's test error."""
    data, errors = standings[0].entry.data, [standing.entry.error for standing in standings]
    scale = error_scale(error_name(data, "test"), errors, data.is_regression)
    board = Board(size, [line._replace(cells=line.cells[1:]) for line in lines], heads[1:], scale)
    return board.figure([board.dots(i, errors[i], _marker(line)) for i, line in enumerate(lines)])


def _line(entry: Entry, cells: list[str], chosen: str) -> Line:
    return Line(entry.key, entry.title, cells, entry.key == chosen)


def _duel_line(duel: Duel, cells: list[str], chosen: str) -> Line:
    line = _line(duel.entry, cells, chosen)
    return line if duel.library == SCIKIT_LEARN else line._replace(name=f"… against {duel.library}")


def _paired(board: Board, pairs: Sequence[tuple[float, float]]) -> Figure:
    marks = [trace for i, pair in enumerate(pairs) for trace in _pair(board, i, *pair)]
    return board.figure(marks)


def _pair(board: Board, line: int, hollow: float, filled: float | None = None) -> list[Trace]:
    """The ring is the larger, so that both show where they coincide."""
    ring = board.dots(line, hollow, _marker(board.lines[line], hollow=True) | {"size": 17})
    if filled is None:
        return [ring]
    dot = board.dots(line, filled, _marker(board.lines[line]) | {"size": 9})
    return [board.stroke(line, [hollow, filled], _JOIN), ring, dot]


def _marker(line: Line, hollow: bool = False) -> dict[str, Any]:
    edge = {"color": line.colour, "width": 2}
    return {"color": PAPER if hollow else line.colour, "size": 12, "line": edge}
