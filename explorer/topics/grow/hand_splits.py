"""Splits made by hand, as the link writes them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from explorer.fitted.tree import FittedTree
from explorer.formats import exact
from explorer.trees.by_hand import HandSplit
from explorer.trees.schema import Schema
from explorer.views import cache
from explorer.views.link import Link

# One split by hand is step_path_feature_rule, with ~ between splits. The rule is a threshold or
# c and category numbers, and ends in m if missing values answer yes: 2_0-1_3_43.35~3_1_4_c0-2m
_SPLIT = re.compile(r"(\d{1,6})_([\d-]*)_(\d{1,6})_(?:c([\d-]+)|([\d.e-]+))?(m?)")


def in_link(link: Link, own: FittedTree) -> tuple[FittedTree, str]:
    """The tree with the link's splits, or else the algorithm's `own` and a sentence on why."""
    if not link.text("mine"):
        return own, ""
    try:
        by_hand = tuple(_read(part, own.schema) for part in link.text("mine").split("~"))
        return _with_splits(own, by_hand), ""
    except (ValueError, IndexError):
        return own, "Your own splits do not fit these settings, so this is the algorithm's tree."


def written(by_hand: Iterable[HandSplit], schema: Schema) -> str:
    return "~".join(_written(split, schema) for split in by_hand)


def _with_splits(fit: FittedTree, by_hand: tuple[HandSplit, ...]) -> FittedTree:
    mine = cache.tree(fit.data, replace(fit.spec, by_hand=by_hand))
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
