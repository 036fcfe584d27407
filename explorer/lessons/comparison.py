"""What the Compare page says. A model *wins* only by more than the noise."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from statistics import geometric_mean
from typing import Any

import numpy as np

from explorer.data.dataset import Dataset
from explorer.ensembles.boosting import Boosting
from explorer.formats import count, listing, number, percent
from explorer.lessons.markup import accent, bold, capital, plain, quiet, table
from explorer.lessons.partitions import condition
from explorer.lessons.scoring import error_name, error_text
from explorer.studies.comparison import Standing, folds_differ, rows_differ
from explorer.studies.duels import CLOSE, Duel
from explorer.studies.entrants import BOOSTERS, TITLES, Entry
from explorer.studies.tuning import Tuning
from explorer.trees.regions import region_of

MOST_RULES = 30
_SETTINGS = {
    "max_depth": "depth {}",
    "max_leaf_nodes": "{} leaves",
    "learning_rate": "rate {}",
    "n_estimators": "{} rounds",
}


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:.{int(seconds < 0.00995)}f} ms"


def times(ratio: float) -> str:
    return f"{ratio:,.{int(ratio < 9.95)}f}×"


def settings_text(settings: Mapping[str, Any]) -> str:
    """Those that tuning varies."""
    if "max_features" not in settings:
        return ", ".join(
            form.format(settings[key]) for key, form in _SETTINGS.items() if key in settings
        )
    drawn = {None: "all features", 1: "1 feature", "sqrt": "√features"}
    features = drawn.get(settings["max_features"], "⅓ of the features")
    return f"{features} a split, smallest leaf {settings['min_samples_leaf']}"


def describe_round(entries: Sequence[Entry], rounds: int, chosen: Entry) -> tuple[str, str]:
    data, least = chosen.data, min(entry.error_at(rounds) for entry in entries)
    best = [entry.title for entry in entries if entry.error_at(rounds) == least]
    error, others = (
        error_text(data, chosen.error_at(rounds)),
        [t for t in best if t != chosen.title],
    )
    rank = f"The lowest is {error_text(data, least)}, for {plain(listing(best, most=3))}."
    if chosen.title in best:
        rank = f"It ties for lowest with {listing(others, most=3)}." if others else "None is lower."
    first = f"At {count(rounds, 'tree')}, {accent(chosen.title)} has {_a_test_error(data)} of "
    first += f"{bold(error)}. {rank}"
    if not rounds:
        return (
            first,
            "With no trees, an ensemble says the same of every row. Press Next to add one.",
        )
    boosters = [entry for entry in entries if entry.key in BOOSTERS]
    if not boosters:
        return first, ""
    forest = next(entry for entry in entries if entry.key == "forest")
    pair = forest, min(boosters, key=lambda entry: entry.error_at(rounds))
    clear = rows_differ(data, *(entry.tested_at(rounds) for entry in pair))
    contest = _contest(*pair, [entry.error_at(rounds) for entry in pair], clear)
    return first, f"On {count(len(data.test), 'test row')}, {contest}"


def describe_standings(standings: Sequence[Standing], waiting: bool) -> tuple[str, str]:
    leader, folds, _ = standings[0]
    data, name = leader.data, error_name(leader.data)
    if folds is None:
        lowest = [s.entry.title for s in standings if s.entry.error == leader.error]
        return (
            f"The lowest {error_name(data, 'test')} is {error_text(data, leader.error)}: "
            f"{listing(lowest)}.",
            "Part of any gap on one test set is luck. Cross-validation helps to say how much.",
        )
    level = [s.entry.title for s in standings[1:] if s.folds is not None and not s.behind]
    means = [s.folds.mean() for s in standings if s.folds is not None]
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
        else "Every other model trails by more than the noise."
    )
    known = [(entry, folds) for entry, folds, _ in standings if folds is not None]
    forest, its = next(pair for pair in known if pair[0].key == "forest")
    booster, theirs = next(pair for pair in known if pair[0].key in BOOSTERS)
    contest = _contest(forest, booster, [its.mean(), theirs.mean()], folds_differ(its, theirs))
    return first, contest


def describe_tuning(tunings: Sequence[Tuning]) -> tuple[str, str]:
    """The booster is the one that cross-validation prefers, since the test rows must not choose."""
    forest, *boosters = tunings

    def contest(one: Entry, other: Entry) -> str:
        clear = rows_differ(one.data, one.tested, other.tested)
        return _contest(one, other, [one.error, other.error], clear, "the folds’ choice")

    before = min(boosters, key=lambda tuning: tuning.trials[0].error).default
    after = min(boosters, key=lambda tuning: tuning.best.error).tuned
    return (
        f"Untuned, on the test rows, {contest(forest.default, before)}",
        f"Tuned, {contest(forest.tuned, after)}",
    )


def tuning_table(defaults: Sequence[Entry], tunings: Sequence[Tuning], chosen: str) -> str:
    """With a line for every model from the start, so that the charts keep their size."""
    cells = {}
    for tuning in tunings:
        trials, forest = tuning.trials, tunings[0].trials[0].error
        worse = f"{sum(trial.error > forest for trial in trials)} of {len(trials)}"
        cells[tuning.default.key] = [
            *(settings_text(trial.settings) for trial in (trials[0], tuning.best)),
            worse,
        ]
    rows = (
        [(accent if entry.key == chosen else plain)(entry.title), *cells.get(entry.key, [""] * 3)]
        for entry in defaults
    )
    return table(["", "Default", "Tuned", "Worse than the default forest"], rows)


def describe_rules(entries: Sequence[Entry], chosen: Entry) -> tuple[str, str]:
    data = chosen.data
    other = next((e for e in entries if e.key == "pruned" and e is not chosen), None)
    other = other or min(entries, key=lambda entry: (entry is chosen, entry.error))

    def cost(entry: Entry) -> str:
        reading = count(entry.rules, "rule" if entry.trees else "weight")
        return f"{bold(reading)} for {_a_test_error(data)} of {error_text(data, entry.error)}"

    return (
        f"{accent(chosen.title)} takes {cost(chosen)}. {other.title} takes {cost(other)}.",
        f"A rule is the path to one leaf. Nobody wrote these rules: they were learned from "
        f"{count(len(data.train), 'row')}, and in that sense this is “AI”.",
    )


def rules_table(entry: Entry) -> str:
    """The first few rules, each tree's from its largest leaf down."""
    if not entry.trees:
        return quiet(
            f"A linear model has no rules. It adds up its inputs, each times a weight, "
            f"so there are {count(entry.rules, 'number')} to read."
        )
    rows = [*islice(_rules(entry), MOST_RULES)]
    if (left := entry.rules - len(rows)) > 0:
        rows.append(["", quiet(f"and {count(left, 'more rule')}"), ""])
    return table(["Tree", "If", "Then"], rows)


def describe_duels(duels: Sequence[Duel]) -> tuple[str, str]:
    if not duels:
        return "Each of our models meets its peer, with the same settings and rows.", ""
    data, shares = duels[0].entry.data, [duel.agreement for duel in duels]
    agree = " to ".join(dict.fromkeys(map(percent, (min(shares), max(shares)))))
    apart = [f"{duel.entry.title} against {duel.library}" for duel in duels if duel.differs]
    gaps = (
        f"Beyond the noise: {listing(apart, most=2)}."
        if apart
        else "Every gap in error is within the noise."
    )
    slower = [f"{d.entry.title} against {d.library}" for d in duels if round(d.speedup, 1) < 1]
    speed = times(geometric_mean(duel.speedup for duel in duels))
    rows = count(len(data.test), "test row")
    return (
        f"Ours and theirs agree on {bold(agree)} of the {rows}. {gaps}",
        f"On one thread, ours fit at {bold(speed)} their speed, as a geometric mean. "
        + (
            f"Ours is slower for {listing(slower, most=2)}."
            if slower
            else "None of ours is slower."
        ),
    )


def duel_notes(
    data: Dataset, results: Mapping[str, Mapping[str, Duel | None]], missing: Sequence[str]
) -> str:
    notes = [
        f"{library} refused these rows for {TITLES[key]}."
        for key, by_library in results.items()
        for library, duel in by_library.items()
        if not duel
    ]
    if data.is_regression:
        notes.append(f"Predictions agree if they differ by at most {CLOSE} × the target’s SD.")
    if missing:
        notes.append(f"To add {listing(missing)}, install the “peers” extra.")
    return quiet(" ".join(notes))


def models_table(entries: Sequence[Entry]) -> str:
    rows = [
        [
            plain(entry.title),
            error_text(entry.data, entry.error),
            duration(entry.seconds),
            f"{entry.rules:,}" + " weights" * (not entry.trees),
            plain(construction(entry)),
        ]
        for entry in entries
    ]
    head = ["", capital(error_name(entries[0].data, "test")), "Fit time", "Rules", "Settings"]
    return table(head, rows)


def construction(entry: Entry) -> str:
    settings = ", ".join(f"{name}={value!r}" for name, value in entry.entrant.settings)
    return f"{entry.entrant.estimator.__name__}({settings})"


def _a_test_error(data: Dataset) -> str:
    return f"{'an' if data.is_regression else 'a'} {error_name(data, 'test')}"


def _contest(
    forest: Entry,
    booster: Entry,
    errors: Sequence[float],
    clear: bool,
    why: str = "the best booster",
) -> str:
    its, theirs = (error_text(forest.data, error) for error in errors)
    verdict = f"the gap is {bold('within the noise')}"
    if errors[0] == errors[1]:
        verdict = bold("a tie")
    elif clear:
        winner = "the forest" if errors[0] < errors[1] else "boosting"
        verdict = f"{bold(f'{winner} wins')} by more than the noise"
    return f"Forest has {its} and {booster.title}, {why}, {theirs}: {verdict}."


def _rules(entry: Entry) -> Iterator[list[str]]:
    for place, tree in enumerate(entry.trees):
        for leaf in tree.leaves[np.argsort(-tree.weight[tree.leaves], kind="stable")].tolist():
            region = region_of(tree, entry.encoded.schema, leaf)
            test = " and ".join(
                _unbroken(condition(entry.encoded, *part)) for part in region.items()
            )
            yield [
                quiet(place + 1),
                plain(test or "always"),
                bold(_unbroken(_verdict(entry, place, leaf))),
            ]


def _unbroken(text: str) -> str:
    return text.replace(" ", "\N{NO-BREAK SPACE}") if len(text) < 24 else text


def _verdict(entry: Entry, place: int, leaf: int) -> str:
    model, said = entry.model, entry.trees[place].prediction[leaf]
    if not isinstance(model, Boosting):
        return number(said) if entry.data.is_regression else str(model.classes_[said])
    change = f"{'+' * bool(said >= 0)}{number(model.rate_ * said)}"
    if entry.data.is_regression:
        return change
    scored = model.classes_[-len(model.start_) :]  # of two classes, only the second has a score
    return f"{change} for {scored[place % len(scored)]}"
