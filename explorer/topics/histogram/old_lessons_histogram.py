"""What the Histogram page says."""

from collections.abc import Sequence

from explorer.data.dataset import Dataset
from explorer.ensembles.pool import CORES
from explorer.fitted.boosting import Round, diverged
from explorer.fitted.scoring import error_name, loss_name
from explorer.formats import count, listing, number, percent
from explorer.markup import accent, bold, capital, plain, quiet, table
from explorer.topics.histogram.old_studies_binning import Binned, Binning, Family
from explorer.topics.histogram.old_studies_levels import Encodings
from explorer.topics.histogram.old_studies_orders import LEAVES, Growth
from explorer.topics.histogram.old_studies_timing import (
    EXACT,
    FOREST,
    HISTOGRAM,
    MODELS,
    MOST_SECONDS,
    ROUNDS,
    Heat,
)
from explorer.trees.compiled.bins import MAX_BINS
from explorer.trees.tree import Tree

CLOSE = 1.2
"""Times within this factor of each other can change places from one run to the next."""
_NOISE = quiet("Other work on this machine changes the times.")


def whose(first: Round) -> str:
    """With many classes each has a first tree of its own."""
    classes = first.fit.data.classes
    return f"for class {classes[first.label]}" if len(classes) > 2 else ""


def describe_bins(study: Binning, binned: Binned, family: Family) -> tuple[str, str]:
    cuts, wording = study.cuts, study.first.member.wording
    best = accent(wording.question(study.question(binned.best)))
    found, most = number(study.gain[binned.best]), number(study.gain[cuts.best])
    between = count(len(binned.edges), "cut")
    gaps = ", as well as “is it missing?”" if binned.tried > len(binned.edges) else ""
    if binned.tried == len(cuts.distinct):
        tried = f"Each value has its own bin, which leaves {between} to try{gaps}."
    else:
        filled = len(binned.edges) + 1
        bins = f"{filled} bins" + (f" of the {binned.bins} allowed" if filled < binned.bins else "")
        tried = f"{bins} leave {bold(between)} to try instead of {len(cuts.curve):,}{gaps}."
    lost = f"against {most}: {bold(percent(binned.lost) + ' lost')}" if binned.lost else ""
    counted, spared = family.smaller[0].sum(), family.sibling[0].sum()
    return (
        f"{tried} The best, {best}, gains {found}{' ' + lost if lost else ': nothing is lost'}.",
        f"After that cut only the smaller child's {count(counted, 'row')} "
        f"{'is' if counted == 1 else 'are'} added up. "
        f"The other {spared:,.0f} cost one subtraction a bin.",
    )


def describe_levels(study: Encodings, splits: int) -> tuple[str, str]:
    levels, needed = len(study.levels), study.splits_to_match
    name = bold(study.name)
    if not study.gain:
        return f"Every level of {name} has the same G / H, so no split gains anything.", ""
    parted = f"parts {study.before_cut} from {levels - study.before_cut}"
    match = "One split does as well here."
    if needed > 1:
        match = f"It takes {bold(count(needed, 'split'))} to match the one cut."
    return (
        f"Sorted by G / H, the {levels} levels of {name} offer {count(levels - 1, 'cut')}. "
        f"The best {accent(parted)} and gains {bold(number(study.gain))}.",
        f"One-hot columns peel off one level at a time: after {count(splits, 'split')}, "
        f"the gain is {number(study.one_hot_gains[splits])}. {match}",
    )


def describe_orders(growths: Sequence[Growth], trees: Sequence[Tree], splits: int) -> list[str]:
    """Leaf-wise comes first in both."""
    if not splits:
        return [
            f"Both trees start as one leaf. {accent('Leaf-wise')} growth always splits the leaf "
            "that gains most.",
            f"{bold('Depth-wise')} growth splits every leaf at one depth before it goes deeper.",
        ]
    (train, test), (other_train, other_test) = (growth.loss for growth in growths)
    data = growths[0].fit.data
    name = capital(loss_name(data, "training")) + " over all classes" * (len(data.classes) > 2)
    losses = f"{name}: {_pair(train[splits], other_train[splits])}."
    if test is not None and other_test is not None:
        losses += f" On the test rows: {_pair(test[splits], other_test[splits])}."
    if diverged(train)[splits] or diverged(other_train)[splits]:
        losses += f" A full step overshoots here: the loss began at {number(train[0])}."
    best, level = (_last_split(tree, splits) for tree in trees)
    return [
        f"For leaf {splits + 1}, {accent('leaf-wise')} growth {best}, "
        f"and {bold('depth-wise')} growth {level}.",
        losses,
    ]


def _last_split(tree: Tree, splits: int) -> str:
    if len(tree.splits) < splits:
        return "has nothing left to split"
    node = tree.nodes[tree.splits[-1]]
    return f"gains {number(node['gain']) if node['gain'] else 'nothing'} at depth {node['depth']}"


def _pair(leaf_wise: float, depth_wise: float) -> str:
    if number(leaf_wise) == number(depth_wise):
        return f"{number(leaf_wise)} for both"
    winner = "leaf-wise" if leaf_wise < depth_wise else "depth-wise"
    low, high = sorted([leaf_wise, depth_wise])
    return f"{bold(winner)} is lower, {number(low)} against {number(high)}"


def describe_timing(heats: Sequence[Heat]) -> tuple[str, str]:
    if not heats:
        return (
            f"Each step times two boosters of {ROUNDS} rounds and a forest of {ROUNDS} trees, "
            "on more rows than the last.",
            f"A model that takes over {MOST_SECONDS} seconds is stopped, and leaves the race.",
        )
    rows, timings = heats[-1]
    out = [model.lower() for model in MODELS if model not in timings]
    stopped = f"Out of the race for taking over {MOST_SECONDS} s: {listing(out)}." if out else ""
    if HISTOGRAM not in timings:
        return f"Histogram boosting did not finish on {count(rows, 'row')}.", stopped
    own = timings[HISTOGRAM].seconds
    rivals = [
        f"{_speed(timings[model].seconds / own)} {name}"
        for model, name in ((EXACT, "exact boosting"), (FOREST, "the forest"))
        if model in timings
    ]
    took = f"On {count(rows, 'row')}, {accent('histogram boosting')} took {_seconds(own)}"
    return f"{took}{': ' if rivals else ''}{listing(rivals)}.", stopped or _NOISE


def _speed(ratio: float) -> str:
    if 1 / CLOSE < ratio < CLOSE:
        return "about as long as"
    return bold(f"{max(ratio, 1 / ratio):.1f} times as {'fast' if ratio > 1 else 'long'}") + " as"


def _seconds(seconds: float) -> str:
    return f"{number(seconds, 2)} s"


def timing_table(data: Dataset, heats: Sequence[Heat]) -> str:
    how = {
        EXACT: f"every cut, {LEAVES} leaves, 1 core",
        HISTOGRAM: f"{MAX_BINS} bins, {LEAVES} leaves, 1 core",
        FOREST: f"full trees, {count(CORES, 'core')}",
    }
    write = number if data.is_regression else percent

    def results(model: str) -> list[str]:
        if not heats or model not in heats[-1].timings:
            return [quiet("stopped" if heats else "–"), quiet("–")]
        seconds, error = heats[-1].timings[model]
        return [plain(_seconds(seconds)), quiet("–") if error is None else write(error)]

    lines = ([f"{bold(model)}<br>{quiet(how[model])}", *results(model)] for model in MODELS)
    return table(["Model", "Time", capital(error_name(data, "test"))], lines)
