"""My turn: the learner's own splits, made by a click or from the toolbar."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.charts.partitions import step_map
from explorer.fitted.candidates import Candidates
from explorer.fitted.growth import Step
from explorer.fitted.tree import FittedTree
from explorer.topics.grow import hand_splits
from explorer.topics.grow.sentences import comparison, hint
from explorer.trees.by_hand import HandSplit
from explorer.trees.questions import Question
from explorer.views import cache, tree_panels
from explorer.views.actions import Effect, Outcome, State
from explorer.views.blocks import Control, Look, Panel
from explorer.views.link import Changes
from explorer.views.value_box import value_box
from explorer.views.visit import Visit, on_item, on_place

UNDO_STEPS = 100
NOT_ALLOWED = "This feature cannot part these rows within the limits."


class _Cut(NamedTuple):
    """What Undo needs to know of one act."""

    link_before: Changes
    splits_after: Hashable


def toolbar(visit: Visit, step: Step, own: FittedTree, trouble: str) -> int:
    """`own` is the algorithm's tree. Returns the feature along which a click in the plot cuts."""
    bar, fit, last = visit.toolbar, step.fit, len(step.fit.tree.splits)
    titles = {str(i): f"Cut on {name}" for i, name in enumerate(fit.schema.names)}
    usual = str(step.leading_features(1)[0])
    feature = int(bar.select("Feature to cut", "cut", titles, usual, width=195, unlabelled=True))
    if not fit.schema.features[feature].categorical:
        bar.add(_threshold_box(step, feature))
    elif step.tree.multiway:
        bar.button("One branch each", lambda _: _by_levels(step, feature, []))
    else:
        bar.add(_category_box(step, feature))
    bar.button("Keep", tree_panels.focus(step.tree, step.next_leaf()), disabled=not step.is_by_hand)
    bar.button("Undo", lambda now: _undo(now, fit), disabled=not fit.spec.by_hand)
    finished = {"step": last, "node": "root", "cut": None}
    bar.button("Let it finish", finished, disabled=step.number == last)
    has_cut = any(split.after < step.number for split in fit.spec.by_hand)
    verdict = comparison(fit, own, step.number) if has_cut else trouble or hint(step)
    bar.html(f'<div class="verdict">{verdict}</div>')
    return feature


def taking_cuts(step: Step, feature: int, space: Panel, gains: Panel) -> tuple[Panel, Panel]:
    """The two panels, in which a click now makes a cut."""
    in_plane = on_place(partial(_click_in_plane, step, feature))
    on_curve = on_item(lambda cut: _make(step, step.candidates.question(*cut)))
    return replace(space, on_click=in_plane), replace(gains, on_click=on_curve)


def _click_in_plane(step: Step, feature: int, x: float, y: float) -> Outcome:
    """Cut the leaf under the click. A click inside the newest split moves that split instead."""
    regions = step_map(step, feature)
    if regions.tree is step.tree:
        leaf = regions.leaf_at(x, y)
        newest = step.is_split and step.splits_before == step.number - 1
        if not (newest and step.tree.in_subtree(step.node)[leaf]):
            step = Step(step.number, step.tree, cache.candidates(step.fit, leaf))
    across = regions.scatter.x.feature == feature
    value = regions.scatter.x.value_at(x) if across else regions.scatter.y.value_at(y)
    if step.fit.schema.features[feature].categorical:
        return _by_levels(step, feature, [None if math.isnan(value) else int(value)])
    return _make(step, near(step.candidates, feature, value))


def _by_levels(step: Step, feature: int, levels: list[int | None]) -> Outcome:
    refusal = NOT_ALLOWED if step.tree.multiway else "Each side needs a category from this node."
    return _make(step, of_levels(step.candidates, feature, levels), refusal)


def _make(step: Step, question: Question | None, refusal: str = NOT_ALLOWED) -> Outcome:
    """Split the node in focus by this question, and note what Undo must bring back."""
    if step.is_pure or question is None:
        why = "This leaf is pure already." if step.is_pure else refusal
        return Effect(tree_panels.focus(step.tree, step.node), message=why)
    mine = hand_splits.written(step.hand_splits_with(question), step.fit.schema)
    changes = {"mine": mine, "step": step.splits_before + 1, "node": None, "cut": question.feature}

    def made(now: State) -> Effect:
        cut = _Cut({name: now.link.values.get(name) for name in changes}, _splits(mine, step.fit))
        cuts = (*now.kept.get("cuts", ()), cut)[-UNDO_STEPS:]
        is_repeat = mine == now.link.text("mine") and step.number == changes["step"]
        return Effect(changes, {} if is_repeat else {"cuts": cuts})

    return made


def _splits(mine: str, fit: FittedTree) -> Hashable:
    """The link's splits by hand, with the data and the features that give them their meaning."""
    return mine, fit.data.key, fit.spec.features


def _undo(now: State, fit: FittedTree) -> Outcome:
    """Go back to before the last cut, with any that it replaced. In a fresh link, drop one."""
    made: tuple[_Cut, ...] = now.kept.get("cuts", ())
    if made and made[-1].splits_after == _splits(now.link.text("mine"), fit):
        return Effect(made[-1].link_before, {"cuts": made[:-1]})
    *kept, last = fit.spec.by_hand
    mine = hand_splits.written(kept, fit.schema) or None
    return {"mine": mine, "step": last.after, "node": last.path or "root"}


def _my_split(step: Step, feature: int) -> HandSplit | None:
    split = step.hand_split
    return split if split and step.fit.schema.index(split.feature) == feature else None


def _threshold_box(step: Step, feature: int) -> Control:
    def typed(value: float) -> Outcome:
        return _make(step, at_threshold(step.candidates, feature, value))

    mine, text = _my_split(step, feature), ""
    if mine and mine.threshold is not None:
        text = step.fit.wording.threshold(feature, mine.threshold)
    return value_box("Threshold", step.fit.schema.features[feature], text, typed)


def _category_box(step: Step, feature: int) -> Control:
    """Its choices are the codes of the node's levels, with −1 for a gap."""

    def chosen(codes: list[int]) -> Outcome:
        return _by_levels(step, feature, [None if c < 0 else c for c in codes]) if codes else None

    levels, mine = step.fit.schema.features[feature].levels, _my_split(step, feature)
    names = {
        -1 if code is None else code: "missing" if code is None else str(levels[code])
        for code in levels_in(step.candidates, feature)
    }
    codes = [*map(levels.index, mine.categories), *[-1] * mine.missing] if mine else []
    value = [code for code in codes if code in names]
    look = Look(placeholder="Choose categories", unlabelled=True, width=260)
    label = "Categories on one side"
    return Control("multiselect", "categories", label, value, chosen, names, look=look)


def near(candidates: Candidates, feature: int, value: float) -> Question | None:
    """The allowed cut of a number that parts the rows most nearly as `value` does."""
    cuts = candidates.cuts(feature)
    if not len(cuts.curve):
        return candidates.question(feature, cuts.best) if len(cuts.gain) else None
    x = np.unique(cuts.rows.X)
    sides = np.searchsorted(x, cuts.threshold[cuts.curve], side="right")
    nearest = np.argmin(np.abs(sides - np.searchsorted(x, value, side="right")))
    return candidates.question(feature, int(cuts.curve[nearest]))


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
        return candidates.question(feature, cuts.best) if len(cuts.gain) else None
    if not set() < set(chosen) < set(present):
        return None
    yes = tuple(code for code in chosen if code is not None)
    no = tuple(code for code in present if code is not None and code not in chosen)
    return Question(feature, math.nan, (yes, no), 0 if None in chosen else None)
