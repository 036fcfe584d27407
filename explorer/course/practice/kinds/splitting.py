"""Questions on impurity, gain and the choice of a split."""

import math
from collections.abc import Sequence
from itertools import product
from random import Random
from statistics import fmean

from explorer.course.practice.exercise import Amount, Exercise, Option, Pick
from explorer.course.practice.kinds.tables import fitted
from explorer.course.practice.pictures import AXES, Branches, Cut, Node, Plot, Point, Split, tally
from explorer.fitted.arithmetic import gain_sum
from explorer.fitted.candidates import Candidates
from explorer.fitted.impurity import Counts, Measure, measures
from explorer.fitted.tree import CLASSIFIERS
from explorer.formats import number
from explorer.markup import bold, capital, plain, table
from explorer.trees.tree import ROOT

GINI, NATS, WRONG = measures("nats")
BITS = measures("bits")[1]
CLEAR_LEAD = 0.01
"""The best gain ties with another or leads it by this much, so that rounding cannot decide."""
UNWEIGHTED = "Children not weighted: each child's impurity counts by its share of the rows."
_NAMES = {
    GINI: "Gini impurity",
    NATS: "entropy in nats",
    BITS: "entropy in bits",
    WRONG: "misclassification rate",
}
_HINTS = {
    GINI: "Square each class's share of the rows, add the squares, and take that from 1.",
    NATS: "For each class's share p of the rows, work out −p ln p, and add them.",
    BITS: "For each class's share p of the rows, add −p log₂ p. Note that log₂ p = ln p / ln 2.",
    WRONG: "The node predicts its largest class. What share of its rows does that get wrong?",
}
_CATEGORIES = {
    "sky": ("clear", "cloudy", "wet"),
    "wind": ("calm", "gusty"),
    "day": ("work", "rest"),
    "size": ("small", "middle", "large"),
    "soil": ("clay", "sand"),
    "season": ("spring", "summer", "winter"),
}


def impurity(rng: Random) -> Exercise:
    measure = rng.choice([GINI, GINI, GINI, NATS, NATS, BITS, BITS, WRONG])
    counts = tuple(rng.randint(1, 7) for _ in range(rng.choice([2, 3])))
    value = measure.of(counts)
    slips = _unit_slips(measure, value) | {
        f"That is the {_NAMES[other]}, not the {_NAMES[measure]}.": other.of(counts)
        for other in _NAMES
        if other.criterion != measure.criterion
    }
    if measure == GINI:
        slips["That is Σp², which Gini takes from 1."] = 1 - value
    if measure == GINI and len(counts) == 2:
        slips["That is p(1 − p) for one class. Gini adds it for both."] = value / 2
    if measure == WRONG:
        slips["That is the share that the node gets right."] = 1 - value
    if measure.unit:
        slips["The minus sign is lost: entropy is never negative."] = -value
    return Exercise(
        given=f"This node holds {sum(counts)} rows of {len(counts)} classes.",
        task=f"What is its {bold(_NAMES[measure])}?",
        pictures=(Node(counts),),
        parts=(Amount(capital(_NAMES[measure]), value, slips),),
        hint=_HINTS[measure],
        solution=(f"The rows are {tally(counts)}.", _worked(measure, counts, strong=True)),
        lesson=f"impurity?counts={_joined(counts)}" + "&unit=bits" * (measure == BITS),
    )


def gain(rng: Random) -> Exercise | None:
    measure, classes = rng.choice([GINI, GINI, NATS, BITS]), rng.choice([2, 2, 3])
    left, right = (tuple(rng.randint(0, 8 - classes) for _ in range(classes)) for _ in "lr")
    parent, children = tuple(map(sum, zip(left, right, strict=True))), (left, right)
    if min(*parent, sum(left), sum(right)) < 2 or (value := measure.gain(children)) < 0.04:
        return None
    before, after = measure.of(parent), [measure.of(child) for child in children]
    mixed_up = "Impurity given for gain: that is the"
    slips = _unit_slips(measure, value) | {
        UNWEIGHTED: before - fmean(after),
        "Children not weighted: their impurities are averaged, not added.": before - sum(after),
        f"{mixed_up} children's impurity. Take it from the parent's.": before - value,
        f"{mixed_up} parent's impurity. Take the children's from it.": before,
        "The sign is wrong: gain is the parent's impurity less the children's.": -value,
    }
    name = f"information gain in {measure.unit}" if measure.unit else "Gini gain"
    nodes = {"Parent": parent, "Left": left, "Right": right}
    return Exercise(
        given=f"A split sends {sum(left)} of a node's {sum(parent)} rows left, and the rest right.",
        task=f"What is its {bold(name)}?",
        pictures=(Split(children),),
        parts=(Amount(capital(name), value, slips),),
        hint=f"Find the {_NAMES[measure]} of the parent and of each child. Weight each child by "
        "its share of the rows, and take both from the parent.",
        solution=(
            *(f"{which}: {_worked(measure, counts)}" for which, counts in nodes.items()),
            f"Gain: {_gain_worked(measure, children)}",
        ),
        lesson=f"impurity?lesson=splits&parent={_joined(parent)}&first={_joined(left)}"
        f"&second={_joined([n // 2 for n in parent])}" + "&unit=bits" * (measure == BITS),
    )


def best_cut(rng: Random) -> Exercise | None:
    places = sorted(rng.sample(list(product(range(1, 6), range(1, 5))), 10))
    labels = rng.sample([0, 1], 10, counts=[6, 6])
    columns = dict(zip(AXES, zip(*places, strict=True), strict=True))
    if [len(set(column)) for column in columns.values()] != [5, 4]:
        return None
    candidates = Candidates(fitted(columns, labels, CLASSIFIERS["gini"]), ROOT)
    gains = {
        Cut(axis, float(tried.threshold[i])): float(tried.gain[i])
        for axis, tried in enumerate(map(candidates.cuts, (0, 1)))
        for i in tried.curve
    }
    splits = {
        str(cut): list(_by_branch([place[cut.axis] > cut.at for place in places], labels).values())
        for cut in gains
    }
    part = _pick_split(
        "The best cut", GINI, splits, list(gains.values()), candidates.ranking.margin
    )
    if part is None:
        return None
    points = tuple(Point(*place, label) for place, label in zip(places, labels, strict=True))
    best = part.options[part.best[0]].title
    yes, no = splits[best]
    by_axis = [{cut: gains[cut] for cut in gains if cut.axis == axis} for axis in (0, 1)]
    return Exercise(
        given=f"CART can cut these {len(points)} rows along any of the dashed lines.",
        task=f"Which cut has the largest {bold('Gini gain')}?",
        pictures=(Plot("The rows", points, tuple(gains), is_choice=True),),
        parts=(part,),
        hint="Look for cuts that leave a large group nearly pure. For the two or three likeliest, "
        "weight each side's Gini by its rows. The lowest total wins.",
        solution=(
            f"The best is {bold(part.answer)}. At {best}, the two sides have {yes} and {no} of "
            f"classes A and B: {_gain_worked(GINI, [yes, no])}. Every cut's gain:",
            *(table([*map(str, row)], [[*map(number, row.values())]]) for row in by_axis),
        ),
        lesson="grow",
    )


def id3_root(rng: Random) -> Exercise | None:
    labels = rng.sample([0, 1], 10, counts=[6, 6])
    names = rng.sample(list(_CATEGORIES), 3)
    columns = {name: rng.choices(_CATEGORIES[name], k=len(labels)) for name in names}
    if any(len(set(columns[name])) < len(_CATEGORIES[name]) for name in names):
        return None
    ranking = Candidates(fitted(columns, labels, CLASSIFIERS["id3"]), ROOT).ranking
    branches = {name: _by_branch(columns[name], labels) for name in names}
    splits = {name: list(levels.values()) for name, levels in branches.items()}
    part = _pick_split("The root", BITS, splits, list(ranking.gain * BITS.scale), ranking.margin)
    if part is None:
        return None
    return Exercise(
        given="ID3 gives each category of a feature its own branch.",
        task=f"Which feature does it put at the root, by {bold('information gain')}?",
        pictures=(Branches(branches),),
        parts=(part,),
        hint="Find each branch's entropy, and weight it by its share of the rows. A pure branch "
        "has 0 bits, and an even one 1 bit. The feature with the lowest total gains most.",
        solution=(
            f"All rows: {_worked(BITS, (labels.count(0), labels.count(1)))} bits",
            *(f"{bold(name)}: {_gain_worked(BITS, split)}" for name, split in splits.items()),
            f"The largest gain is that of {bold(part.answer)}.",
        ),
        lesson="grow?data=weather",
    )


def _pick_split(
    label: str, measure: Measure, splits: dict[str, list[Counts]], gains: list[float], tie: float
) -> Pick | None:
    """A choice among splits, or None if the best gains little or only just leads."""
    best = max(gains)
    if best < 0.1 or any(tie < best - gain < CLEAR_LEAD for gain in gains):
        return None
    unweighted = [fmean(measure.of_each(children)) for children in splits.values()]
    options = []
    for title, gain, mean in zip(splits, gains, unweighted, strict=True):
        remark = f"That gains {number(gain)} {measure.unit}".rstrip() + ", and another gains more."
        if mean <= min(unweighted) + tie:
            remark += " It comes first only with the children not weighted by their rows."
        options.append(Option(title, bool(best - gain <= tie), remark))
    return Pick(label, tuple(options))


def _by_branch(branches: Sequence[object], labels: Sequence[int]) -> dict[str, Counts]:
    """The counts of the two classes in each branch, given each row's branch and class."""
    rows = list(zip(map(str, branches), labels, strict=True))
    return {name: (rows.count((name, 0)), rows.count((name, 1))) for name, _ in sorted(rows)}


def _unit_slips(measure: Measure, value: float) -> dict[str, float]:
    if not measure.unit:
        return {}
    nats = value / measure.scale
    other = (
        {"Bits for nats: that is with log₂, and nats need ln.": nats * BITS.scale}
        if measure == NATS
        else {"Nats for bits: that is with ln, and bits need log₂.": nats}
    )
    return other | {"That is with log₁₀, a calculator's log key.": nats / math.log(10)}


def _worked(measure: Measure, counts: Counts, strong: bool = False) -> str:
    result = (bold if strong else plain)(number(measure.of(counts)))
    shares = [f"{rows}/{sum(counts)}" for rows in counts if rows]
    if len(shares) == 1:
        return "pure, so 0"
    if measure == WRONG:
        return f"1 − {max(counts)}/{sum(counts)} = {result}"
    if measure == GINI:
        return f"1 − {' − '.join(f'({p})²' for p in shares)} = {result}"
    log = "log₂" if measure == BITS else "ln"
    return f"−{' − '.join(f'{p} {log}({p})' for p in shares)} = {result}"


def _gain_worked(measure: Measure, children: Sequence[Counts]) -> str:
    parent, value = [sum(rows) for rows in zip(*children, strict=True)], measure.gain(children)
    parts = [(sum(child), measure.of(child)) for child in children]
    return f"{gain_sum(measure.of(parent), parts, value)} = {bold(number(value))}"


def _joined(counts: Sequence[int]) -> str:
    return "-".join(map(str, counts))
