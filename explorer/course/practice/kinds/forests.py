"""Questions on bootstraps and on a forest's importances."""

import math
from random import Random

import numpy as np
from sklearn.inspection import permutation_importance

from explorer.course.practice.exercise import Amount, Exercise, Option, Pick
from explorer.course.practice.pictures import Bars, Draws
from explorer.ensembles.forest import Bootstraps, ForestClassifier
from explorer.formats import listing, number
from explorer.markup import bold
from explorer.trees.arrays import Floats, Integers

TRAINING, HELD_OUT, TREES = 150, 500, 15
NAMES = ("age", "dose", "height", "income", "pulse", "score", "weight")
_IMPURITY = "Impurity importance"
_LESSON = "forest?lesson=importance"


def out_of_bag(rng: Random) -> Exercise:
    n = rng.randint(5, 10)
    counts = Bootstraps(np.array([rng.getrandbits(30)]), n, None).counts(0)
    drawn = rng.sample(range(1, n + 1), n, counts=counts.tolist())
    out = [str(row + 1) for row in np.flatnonzero(counts == 0)]
    share, usual = len(out) / n, (1 - 1 / n) ** n
    in_bag = "That is the share in the bag: the rows that were drawn."
    usual_slips = {
        in_bag: 1 - usual,
        f"That is 1/e, the limit for very many rows. There are only {n} here.": 1 / math.e,
        f"That is the chance that one draw misses a row. There are {n} draws.": 1 - 1 / n,
    }
    return Exercise(
        given=f"A tree in a forest is grown on {n} draws, with replacement, from {n} rows.",
        task=f"What share of the rows is {bold('out of bag')} for this tree, and what share on "
        "average over all such draws?",
        pictures=(Draws(tuple(drawn)),),
        parts=(
            Amount("For this tree", share, {in_bag: 1 - share}),
            Amount("On average", usual, usual_slips),
        ),
        hint="A row is out of bag if it was never drawn. For the average, find the chance that one "
        "draw misses a given row, and then that every draw does.",
        solution=(
            f"Never drawn: {listing(out, most=n) or 'none'}. "
            f"That is {len(out)}/{n} = {bold(number(share))}.",
            f"One draw misses a given row with chance {n - 1}/{n}, and all of them with "
            f"({n - 1}/{n})<sup>{n}</sup> = {bold(number(usual))}.",
        ),
        lesson="forest?lesson=trees",
    )


def importances(rng: Random) -> Exercise | None:
    random = np.random.default_rng(rng.getrandbits(30))
    return rng.choice([_overrated_noise, _duplicated_feature])(rng.sample(NAMES, 4), random)


def _overrated_noise(names: list[str], random: np.random.Generator) -> Exercise | None:
    """A question on four features, of which the first two decide the class and two are noise."""
    levels = [2, int(random.choice([4, 100])), 1000, 2]
    X = random.integers(levels, size=(TRAINING + HELD_OUT, 4)) / np.subtract(levels, 1)
    y = (X[:, :2] @ [0.8, 1.2] + random.normal(0, 0.45, len(X)) > 1).astype(int)
    forest = _forest(X[:TRAINING], y[:TRAINING])
    shuffled = permutation_importance(
        forest, X[TRAINING:], y[TRAINING:], n_repeats=1, random_state=0
    )
    share = _by_name(names, forest.feature_importances_)
    lost = _by_name(names, shuffled.importances_mean)
    *useful, noise, idle = names
    helps = all(lost[name] >= 0.06 for name in useful)
    overrated = share[noise] > max(min(share[name] for name in useful), 3 * share[idle])
    if not (helps and overrated and max(lost[noise], lost[idle]) <= 0.02):
        return None
    values = {name: len(set(X[:TRAINING, i])) for i, name in enumerate(names)}
    remarks = {name: f"Shuffling it costs {lost[name]:.2f}, so it does help." for name in useful}
    remarks[idle] = "It hardly helps, but it does not look important either."
    options = tuple(Option(name, name == noise, remarks.get(name, "")) for name in share)
    notes = {name: f"{n} values" for name, n in values.items()}
    return Exercise(
        given="A forest's features, rated on its training rows, and by shuffling each one in "
        f"{HELD_OUT} held-out rows.",
        task=f"Which feature {bold('looks important, but hardly helps')} on new rows?",
        pictures=(Bars(_IMPURITY, share, notes), Bars("Accuracy lost by shuffling", lost)),
        parts=(Pick("The feature", options),),
        hint="Impurity importance counts every gain on the training rows, even from fitting noise. "
        "If a feature really helps, shuffling it costs accuracy on new rows.",
        solution=(
            f"{bold(noise)} has {share[noise]:.2f} of the impurity importance, yet shuffling it "
            f"costs {'only ' + format(lost[noise], '.2f') if lost[noise] > 0 else 'nothing'}.",
            f"It was made as pure noise. Its {values[noise]} values offer so many cuts that some "
            "always fit the training rows by luck.",
        ),
        lesson=_LESSON,
    )


def _duplicated_feature(names: list[str], random: np.random.Generator) -> Exercise | None:
    """A question on three measurements, the first of which is in the table twice."""
    measured, twice = random.normal(size=(TRAINING, 3)), names[0]
    y = (measured @ random.uniform(0.6, 1.2, 3) > 0).astype(int)
    columns = [*names[:3], copy := f"{twice} 2"]
    share = _by_name(columns, _forest(measured[:, [0, 1, 2, 0]], y).feature_importances_)
    credit = {name: share[name] + share[copy] * (name == twice) for name in sorted(names[:3])}
    best, second, _ = sorted(credit, key=credit.__getitem__, reverse=True)
    longest = max(share, key=share.__getitem__)
    if credit[best] - credit[second] < 0.03 or longest in (twice, copy):
        return None
    remarks = dict.fromkeys(credit, "Another measurement has more of the importance.")
    remarks[longest] = f"It has the longest bar, but the credit of {twice} is divided in two."
    remarks[twice] = "Even with both its columns added, another measurement has more."
    others = listing([f"{share[name]:.2f} for {name}" for name in credit if name != twice])
    return Exercise(
        given=f"A forest was grown on three measurements, but {twice} is in the table twice.",
        task=f"Which {bold('measurement')} earns the most impurity importance?",
        pictures=(Bars(_IMPURITY, share, {copy: f"a copy of {twice}"}),),
        parts=(Pick("The measurement", tuple(Option(n, n == best, remarks[n]) for n in credit)),),
        hint="A split on one copy could as well have been made on the other, so the two divide "
        "the credit between them.",
        solution=(
            f"The copies of {twice} have {share[twice]:.2f} + {share[copy]:.2f} = "
            f"{credit[twice]:.2f}, against {others}.",
            f"So {bold(best)} earns the most."
            + f" The longest bar, that of {longest}, misleads." * (best != longest),
        ),
        lesson=_LESSON,
    )


def _forest(X: Floats, y: Integers) -> ForestClassifier:
    return ForestClassifier(n_estimators=TREES, n_jobs=1, random_state=0).fit(X, y)


def _by_name(names: list[str], values: Floats) -> dict[str, float]:
    """The values by name, as the bars show them: in alphabetical order, to two decimals."""
    return dict(sorted(zip(names, (values.round(2) + 0.0).tolist(), strict=True)))
