"""What the Compare page says.

Only `describe_standings` says that one model beats another, and only by more than the noise of
cross-validation. The other lessons report a single split, and call it one.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from statistics import geometric_mean
from typing import Any

import numpy as np

from explorer.data.dataset import Dataset
from explorer.ensembles.boosting import Boosting
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.sentences import condition
from explorer.formats import count, listing, number, percent
from explorer.markup import accent, bold, capital, plain, quiet, table
from explorer.topics.compare.old_studies_comparison import Standing, folds_differ
from explorer.topics.compare.old_studies_duels import CLOSE, Duel
from explorer.topics.compare.old_studies_entrants import BOOSTERS, TITLES, Entry
from explorer.topics.compare.old_studies_tuning import FOLDS, Tuning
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
    """The chosen model's test error after this many rounds, and how little one split can say."""
    data, used, width = chosen.data, len(chosen.features), chosen.data.X.shape[1]
    errors = _from_to(data, [entry.error_at(rounds) for entry in entries])
    first = (
        f"At {count(rounds, 'tree')}, {accent(chosen.title)} has {_a_test_error(data)} of "
        f"{bold(error_text(data, chosen.error_at(rounds)))}. Over all the models it is {errors}."
    )
    if used < width:
        first += f" Here they use only {used} of the {width} features."
    if not rounds:
        return (
            first,
            "With no trees, an ensemble says the same of every row. Press Next to add one.",
        )
    return first, (
        f"This is {_single_split(data)}, so part of any gap is luck. "
        f"{bold('Scores')} cross-validates{' on all features' * (used < width)} for the verdict."
    )


def describe_standings(standings: Sequence[Standing], waiting: bool) -> tuple[str, str]:
    """The page's one verdict: who leads, who is level, and the forest against the best booster."""
    leader, folds, _ = standings[0]
    data, name = leader.data, error_name(leader.data)
    if folds is None:
        return (
            f"There is no verdict yet: these errors come from {_single_split(data)}.",
            "Part of any gap on one split is luck. Cross-validation says how much.",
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
        else "It beats every other model by more than the noise."
    )
    return first, _forest_against_boosting(standings)


def describe_tuning(tunings: Sequence[Tuning], chosen: Entry) -> tuple[str, str]:
    """What tuning did for the chosen model, and which model's settings matter most and least."""
    data, tuning = chosen.data, next(t for t in tunings if t.default is chosen)
    usual, best = (error_text(data, trial.error) for trial in (tuning.trials[0], tuning.best))
    before, after = (error_text(data, entry.error) for entry in (chosen, tuning.tuned))
    name, tried = accent(chosen.title), f"of {len(tuning.trials)} settings on {FOLDS} folds"
    if tuning.best is tuning.trials[0]:
        first = f"For {name}, the default is the best {tried}, with an {error_name(data)} of "
        first += f"{usual}. On {_single_split(data)} it has {bold(before)}."
    else:
        first = f"For {name}, the best {tried} takes the {error_name(data)} from {usual} to {best}"
        first += f". On {_single_split(data)}: from {bold(before)} to {bold(after)}."
    errors = {t.default.title: [trial.error for trial in t.trials] for t in tunings}
    most, least = (pick(errors, key=lambda title: np.ptp(errors[title])) for pick in (max, min))
    spread = (
        f"Settings matter most to {most} ({_from_to(data, errors[most])}) and least to {least} "
        f"({_from_to(data, errors[least])}). "
    )
    return first, spread * (most != least) + f"{bold('Scores')} gives the verdict on the defaults."


def tuning_table(defaults: Sequence[Entry], tunings: Sequence[Tuning], chosen: str) -> str:
    """With a line for every model from the start, so that the charts keep their size."""
    cells = {}
    for tuning in tunings:
        trials = tuning.trials
        worse = f"{sum(trial.error > trials[0].error for trial in trials)} of {len(trials)}"
        cells[tuning.default.key] = [
            *(settings_text(trial.settings) for trial in (trials[0], tuning.best)),
            worse,
        ]
    rows = (
        [(accent if entry.key == chosen else plain)(entry.title), *cells.get(entry.key, [""] * 3)]
        for entry in defaults
    )
    return table(["", "Default", "Tuned", "Settings worse than its default"], rows)


def describe_rules(entries: Sequence[Entry], chosen: Entry) -> tuple[str, str]:
    """The chosen model's rules and test error beside the pruned tree's, or else the forest's."""
    data, rival = chosen.data, "forest" if chosen.key == "pruned" else "pruned"
    others = [entry for entry in entries if entry.key == rival]

    def cost(entry: Entry) -> str:
        reading = count(entry.rules, "rule" if entry.trees else "weight")
        return f"{bold(reading)} for {_a_test_error(data)} of {error_text(data, entry.error)}"

    return (
        f"{accent(chosen.title)} takes {cost(chosen)}, on a single split."
        + "".join(f" {other.title} takes {cost(other)}." for other in others),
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
    widest = max(duels, key=lambda duel: abs(duel.ours.error - duel.theirs.error))
    ours, theirs = (error_text(data, side.error) for side in (widest.ours, widest.theirs))
    gaps = (
        f"The widest gap is {widest.entry.title}: {ours} against {widest.library}’s {theirs}."
        if ours != theirs
        else "Their errors match."
    )
    slower = [f"{d.entry.title} against {d.library}" for d in duels if round(d.speedup, 1) < 1]
    speed = times(geometric_mean(duel.speedup for duel in duels))
    return (
        f"On {_single_split(data)}, ours and theirs agree on {bold(agree)}. {gaps}",
        f"On one thread, ours fit at {bold(speed)} their speed, as a geometric mean. "
        + (
            f"Ours is slower for {listing(slower, most=2)}."
            if slower
            else "None of ours is slower."
        ),
    )


def duel_notes(
    data: Dataset,
    results: Mapping[str, Mapping[str, Duel | None]],
    missing: Sequence[str],
    broken: Sequence[str],
) -> str:
    """HTML on what agreeing means, and on each peer that is absent and why."""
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
    if broken:
        notes.append(
            f"{listing(broken)} {'is' if len(broken) == 1 else 'are'} installed but cannot load. "
            "The usual cause is a missing OpenMP library: on a Mac, run “brew install libomp”."
        )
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
    error = f"{capital(error_name(entries[0].data, 'test'))}, single split"
    return table(["", error, "Fit time", "Rules", "Settings"], rows)


def construction(entry: Entry) -> str:
    settings = ", ".join(f"{name}={value!r}" for name, value in entry.entrant.settings)
    return f"{entry.entrant.estimator.__name__}({settings})"


def _a_test_error(data: Dataset) -> str:
    return f"{'an' if data.is_regression else 'a'} {error_name(data, 'test')}"


def _single_split(data: Dataset) -> str:
    return f"a single split with {count(len(data.test), 'test row')}"


def _from_to(data: Dataset, errors: Sequence[float]) -> str:
    """Such as "3.0% to 8.5%", or one figure if the least and the greatest read the same."""
    return " to ".join(dict.fromkeys(error_text(data, pick(errors)) for pick in (min, max)))


def _forest_against_boosting(standings: Sequence[Standing]) -> str:
    known = [(entry, folds) for entry, folds, _ in standings if folds is not None]
    forest, its = next(pair for pair in known if pair[0].key == "forest")
    booster, theirs = next(pair for pair in known if pair[0].key in BOOSTERS)
    verdict = f"the gap is {bold('within the noise')}"
    if folds_differ(forest.data, its, theirs, len(standings)):
        winner, loser = (forest, booster) if its.mean() < theirs.mean() else (booster, forest)
        verdict = f"{bold(f'{winner.title} beats {loser.title}')} by more than the noise"
    one, other = (error_text(forest.data, folds.mean()) for folds in (its, theirs))
    return f"Forest has {one} and {booster.title}, the best booster, {other}: {verdict}."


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
