"""The Grow page's place in the link: the step, the node in focus and the splits made by hand."""

import re
from dataclasses import replace

from explorer.data.dataset import Dataset
from explorer.formats import exact
from explorer.studies.fitting import FittedTree, TreeSpec
from explorer.studies.growth import Step, first_splits
from explorer.trees.by_hand import HandSplit
from explorer.trees.schema import Schema
from explorer.trees.tree import ROOT
from explorer.ui import cached, link
from explorer.ui.views import tree_panel

# One split by hand is step_path_feature_rule, with ~ between splits. The rule is a threshold or
# c and category numbers, and ends in m if missing values answer yes: 2_0-1_3_43.35~3_1_4_c0-2m
_SPLIT = re.compile(r"(\d{1,6})_([\d-]*)_(\d{1,6})_(?:c([\d-]+)|([\d.e-]+))?(m?)")


def current_step(data: Dataset, spec: TreeSpec, my_turn: bool, usual: int = 1) -> tuple[Step, str]:
    """The step that the link describes, and a sentence if part of the link could not be used."""
    fit, trouble = cached.tree(data, spec), ""
    if my_turn and link.text("mine"):
        try:
            by_hand = tuple(_read(part, fit.schema) for part in link.text("mine").split("~"))
            fit = _with_splits(fit, by_hand)
        except (ValueError, IndexError):
            trouble = "Your own splits do not fit these settings, so this is the algorithm's tree."
    last = len(fit.tree.splits)
    number = link.whole("step", 0, last, min(usual, last))
    tree = first_splits(fit, number)
    if (node := tree_panel.in_focus(tree)) is None:
        node = int(tree.splits[-1]) if number else ROOT
    return Step(number, tree, cached.contest(fit, node)), trouble


def go(number: int) -> None:
    link.write(step=number, node=None, cut=None)


def write_splits(by_hand: tuple[HandSplit, ...], schema: Schema, **also: object) -> None:
    link.write(mine="~".join(_written(split, schema) for split in by_hand) or None, **also)


def _with_splits(fit: FittedTree, by_hand: tuple[HandSplit, ...]) -> FittedTree:
    mine = cached.tree(fit.data, replace(fit.spec, by_hand=by_hand))
    # Under tighter limits the algorithm may stop before the step at which a split was made.
    if any(mine.tree.path(mine.tree.splits[split.after]) != split.path for split in by_hand):
        raise ValueError("A split by hand is out of turn.")
    return mine


def _written(split: HandSplit, schema: Schema) -> str:
    column = schema.index(split.feature)
    rule = "" if split.threshold is None else exact(split.threshold)
    if split.categories:
        levels = schema.features[column].levels
        rule = "c" + "-".join(str(levels.index(level)) for level in split.categories)
    rule += "m" if split.missing else ""
    return f"{split.after}_{'-'.join(map(str, split.path))}_{column}_{rule}"


def _read(text: str, schema: Schema) -> HandSplit:
    if not (match := _SPLIT.fullmatch(text)):
        raise ValueError(f"Not a split: {text!r}")
    after, path, column, codes, threshold, missing = match.groups()
    feature = schema.features[int(column)]
    return HandSplit(
        feature.name,
        threshold=float(threshold) if threshold else None,
        categories=tuple(feature.levels[code] for code in _numbers(codes)),
        missing=bool(missing),
        path=_numbers(path),
        after=int(after),
    )


def _numbers(text: str | None) -> tuple[int, ...]:
    return tuple(map(int, text.split("-"))) if text else ()
