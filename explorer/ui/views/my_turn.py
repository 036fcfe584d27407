"""My turn: the learner's own splits, made by a click or from the toolbar."""

import math
from collections.abc import Hashable
from typing import NamedTuple

import streamlit as st

from explorer.figures.regions import Map
from explorer.lessons.growth import comparison, hint
from explorer.studies import growth
from explorer.studies.fitting import FittedTree
from explorer.studies.growth import Step
from explorer.trees.by_hand import HandSplit
from explorer.trees.questions import Question
from explorer.ui import cached, link, stage, tab, widgets
from explorer.ui.stage import Click
from explorer.ui.views import growing, tree_panel, value_box

UNDO_STEPS = 100


def toolbar(step: Step, own: FittedTree, trouble: str) -> int:
    """`own` is the algorithm's tree. Returns the feature along which a click in the plot cuts."""
    with stage.toolbar():
        titles = {str(i): f"Cut on {name}" for i, name in enumerate(step.fit.schema.names)}
        usual = str(step.leading_features(1)[0])
        feature = int(
            widgets.select("Feature to cut", "cut", titles, usual, width=195, **widgets.UNLABELLED)
        )
        if step.fit.schema.features[feature].categorical:
            _choose_categories(step, feature)
        else:
            _type_threshold(step, feature)
        made = [split for split in step.fit.spec.by_hand if split.after < step.number]
        last = len(step.fit.tree.splits)
        widgets.button("Keep", lambda: _keep(step), disabled=not step.is_by_hand)
        widgets.button("Undo", lambda: _undo(step), disabled=not step.fit.spec.by_hand)
        finished = {"step": last, "node": "root", "cut": None}
        widgets.setting_button("Let it finish", finished, disabled=step.number == last)
        if verdict := comparison(step.fit, own, step.number) if made else trouble or hint(step):
            st.html(f'<div class="verdict">{verdict}</div>')
    return feature


def click_in_plane(step: Step, plan: Map, feature: int, click: Click) -> None:
    """Cut the leaf under the click. A click inside the newest split moves that split instead."""
    if click.x is None or click.y is None:
        return
    if plan.tree is step.tree:
        leaf = plan.leaf_at(click.x, click.y)
        newest = step.is_split and step.splits_before == step.number - 1
        if not (newest and step.tree.in_subtree(step.node)[leaf]):
            step = Step(step.number, step.tree, cached.contest(step.fit, leaf))
    across = plan.scatter.x.feature == feature
    value = plan.scatter.x.value_at(click.x) if across else plan.scatter.y.value_at(click.y)
    if step.fit.schema.features[feature].categorical:
        level = None if math.isnan(value) else int(value)
        _make(step, growth.question_of_levels(step.contest, feature, [level]))
    else:
        _make(step, growth.question_near(step.contest, feature, value))


def click_on_gains(step: Step, click: Click) -> None:
    if click.item:
        _make(step, growth.question_of_cut(step.contest, *click.item))


def _make(step: Step, question: Question | None) -> None:
    if step.is_pure or question is None:
        st.toast("This leaf is pure already." if step.is_pure else "No such cut is allowed here.")
        tree_panel.focus(step.tree, step.node)
        return
    before = {name: link.text(name) or None for name in ("mine", "step", "node", "cut")}
    by_hand, number = step.hand_splits_with(question), step.splits_before + 1
    growing.write_splits(by_hand, step.fit.schema, step=number, node=None, cut=question.feature)
    if link.text("mine") != before["mine"]:
        tab.put("cuts", (*tab.get("cuts", ()), _Cut(before, _splits(step)))[-UNDO_STEPS:])


class _Cut(NamedTuple):
    """What Undo needs to know of one act."""

    link_before: dict[str, str | None]
    splits_after: Hashable


def _splits(step: Step) -> Hashable:
    """The link's splits by hand, with the data and the features that give them their meaning."""
    return link.text("mine"), step.fit.data.key, step.fit.spec.features


def _keep(step: Step) -> None:
    tree_panel.focus(step.tree, step.next_leaf())


def _undo(step: Step) -> None:
    """Go back to before the last cut, with any that it replaced. In a fresh link, drop one."""
    made: tuple[_Cut, ...] = tab.get("cuts", ())
    if made and made[-1].splits_after == _splits(step):
        link.write(**made[-1].link_before)
        tab.put("cuts", made[:-1])
    else:
        *kept, last = step.fit.spec.by_hand
        growing.write_splits(
            tuple(kept), step.fit.schema, step=last.after, node=last.path or "root"
        )


def _my_split(step: Step, feature: int) -> HandSplit | None:
    split = step.hand_split
    return split if split and step.fit.schema.index(split.feature) == feature else None


def _type_threshold(step: Step, feature: int) -> None:
    def typed(value: float) -> None:
        _make(step, growth.question_at_threshold(step.contest, feature, value))

    mine, text = _my_split(step, feature), ""
    if mine and mine.threshold is not None:
        text = step.fit.wording.threshold(feature, mine.threshold)
    value_box.show("Threshold", step.fit.schema.features[feature], text, typed)


def _choose_categories(step: Step, feature: int) -> None:
    def chosen(codes: list[int]) -> None:
        levels = [None if code < 0 else code for code in codes]
        if levels or step.tree.multiway:
            _make(step, growth.question_of_levels(step.contest, feature, levels))

    if step.tree.multiway:
        widgets.button("One branch each", lambda: chosen([]))
        return
    levels, mine = step.fit.schema.features[feature].levels, _my_split(step, feature)
    names = {
        -1 if code is None else code: "missing" if code is None else str(levels[code])
        for code in growth.levels_in(step.contest, feature)
    }
    mine_now = [*map(levels.index, mine.categories), *[-1] * mine.missing] if mine else []
    widgets.controlled(
        st.multiselect,
        "Categories on one side",
        "categories",
        [code for code in mine_now if code in names],
        chosen,
        options=list(names),
        format_func=names.__getitem__,
        placeholder="Choose categories",
        **widgets.UNLABELLED,
        width=260,
    )
