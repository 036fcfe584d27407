"""Grow: which split should the tree make next?"""

from functools import partial
from itertools import islice

import streamlit as st

from explorer.lessons import exports, scripts
from explorer.lessons.growth import narrate
from explorer.trees.export import rule_lines, verdict
from explorer.ui import cached, link, saving, stage, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.views import grow_panels, growing, my_turn, tree_panel

MOST_RULE_LINES = 400

sidebar = Sidebar(key_settings=("data", "algorithm"))
data = sidebar.dataset(Choice("penguins"))
spec = sidebar.tree_spec(data)
own = cached.tree(data, spec)
is_my_turn = link.flag("turn")
step, trouble = growing.current_step(data, spec, is_my_turn)

with stage.header("grow", sidebar.notice):
    stage.transport("Split", step.number, len(step.fit.tree.splits), growing.go)
    widgets.toggle("My turn", "turn", resets=["cut"])
stage.say(*narrate(step, is_my_turn))
with st.container(gap="xxsmall", key="turn"):
    cutting = my_turn.toolbar(step, own, trouble) if is_my_turn else None
stage.show(
    f'"tree space" {10 if step.fit.schema.categorical.all() else 13}fr "tree gains" 8fr / 1fr 1fr',
    tree_panel.panel(step.fit, step.tree, step.node),
    grow_panels.space(step, cutting),
    grow_panels.gains(step, cutting),
)

title, tab = stage.tabs("Why this split?", "Errors", "Rules", "Maths", "Python", "Download")
with tab:
    if title == "Why this split?":
        panels = grow_panels.ranking(step), grow_panels.histogram(step)
        stage.show('"ranking histogram" 1fr / 1fr 1fr', *panels, height=360, key="why")
    elif title == "Errors":
        stage.show('"errors" 1fr / 1fr', grow_panels.errors(step, own), height=380, key="errors")
    elif title == "Rules":
        leaf_text = partial(verdict, step.tree, data.classes)
        lines = list(islice(rule_lines(step.tree, step.fit.schema, leaf_text), MOST_RULE_LINES))
        st.code("\n".join(lines), language=None)
        if len(lines) == MOST_RULE_LINES:
            st.caption(f"The first {MOST_RULE_LINES} lines. The Download tab has them all.")
    elif title == "Maths":
        stage.maths("grow")
    elif title == "Download":
        saving.buttons({"This tree": exports.of_tree(step.fit, step.tree)})
    else:
        ours, theirs = st.columns(2)
        ours.code(scripts.explorer_script(step.fit, step.tree))
        if obstacle := scripts.scikit_learn_obstacle(step.fit, step.tree):
            theirs.caption(obstacle)
        else:
            theirs.code(scripts.scikit_learn_script(step.fit, step.tree))
