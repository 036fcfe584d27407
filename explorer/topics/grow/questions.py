"""The learner's click, threshold or categories, as a question that a node can ask."""

import math

import numpy as np

from explorer.fitted.candidates import Candidates
from explorer.fitted.growth import question_of_cut
from explorer.trees.questions import Question


def near(candidates: Candidates, feature: int, value: float) -> Question | None:
    """The allowed cut of a number that parts the rows most nearly as `value` does."""
    cuts = candidates.cuts(feature)
    if not len(cuts.curve):
        return question_of_cut(candidates, feature, cuts.best) if len(cuts.gain) else None
    x = np.unique(cuts.rows.X)
    sides = np.searchsorted(x, cuts.threshold[cuts.curve], side="right")
    nearest = np.argmin(np.abs(sides - np.searchsorted(x, value, side="right")))
    return question_of_cut(candidates, feature, int(cuts.curve[nearest]))


def at_threshold(candidates: Candidates, feature: int, value: float) -> Question:
    """The allowed cut that parts the rows just as `value` does, or a `ValueError` on why not."""
    x, wording = candidates.cuts(feature).rows.X[:, 0], candidates.fit.wording
    if not len(x := x[~np.isnan(x)]):
        raise ValueError("No row in this node has a value to cut at.")
    if not x.min() <= value < x.max():
        low, high = (wording.value(feature, end) for end in (x.min(), x.max()))
        raise ValueError(f"That would part no rows: in this node they run from {low} to {high}.")
    question = near(candidates, feature, value)
    if question is None or (x <= question.threshold).sum() != (x <= value).sum():
        raise ValueError("That would leave fewer rows on one side than the smallest leaf.")
    return question


def levels_in(candidates: Candidates, feature: int) -> list[int | None]:
    """The codes of a category among a node's rows, with None for a gap."""
    found = np.unique(candidates.cuts(feature).rows.X).tolist()
    return [None if math.isnan(code) else int(code) for code in found]


def of_levels(candidates: Candidates, feature: int, chosen: list[int | None]) -> Question | None:
    """These categories against the rest, or for ID3 one branch each."""
    present, cuts = levels_in(candidates, feature), candidates.cuts(feature)
    if candidates.fit.tree.multiway:
        return question_of_cut(candidates, feature, cuts.best) if len(cuts.gain) else None
    if not set() < set(chosen) < set(present):
        return None
    yes = tuple(code for code in chosen if code is not None)
    no = tuple(code for code in present if code is not None and code not in chosen)
    return Question(feature, math.nan, (yes, no), 0 if None in chosen else None)
