"""Grow: which split should the tree make next?"""

import streamlit as st

from explorer.lessons import exports
from explorer.lessons.growth import narrate, rule_text
from explorer.lessons.markup import preformatted
from explorer.ui import below, cached, link, presenting, stage, touring, widgets
from explorer.ui.controls import Sidebar
from explorer.ui.sources import Choice
from explorer.ui.switch import Lesson, Lessons
from explorer.ui.views import grow_panels, growing, my_turn, tree_panel

lessons = Lessons("grow", {"grow": Lesson("Grow", Choice("penguins"))})
sidebar = Sidebar(lessons, key_settings=("data", "algorithm"))
data = sidebar.dataset()
spec = sidebar.tree_spec(data)
own = cached.tree(data, spec)
is_my_turn = link.flag("turn")
step, trouble = growing.current_step(data, spec, is_my_turn)

with sidebar.header():
    stage.transport("Split", step.number, len(step.fit.tree.splits), growing.go)
    widgets.toggle("My turn", "turn", resets=["cut"])
stage.say(*narrate(step, is_my_turn))
with st.container(gap="xxsmall", key="turn"):
    cutting = my_turn.toolbar(step, own, trouble) if is_my_turn else None
panels = [tree_panel.panel(step.fit, step.tree, step.node), grow_panels.space(step, cutting)]
if link.text("tab") == "rules" and (presenting.is_on() or touring.current()):
    rules = stage.Panel("rules", "The same tree as rules", preformatted(rule_text(step)))
    stage.show('"tree space" 1fr "tree rules" 1fr / 1fr 1fr', *panels, rules)
else:
    tall = 10 if step.fit.schema.categorical.all() else 13
    grid = f'"tree space" {tall}fr "tree gains" 8fr / 1fr 1fr'
    stage.show(grid, *panels, grow_panels.gains(step, cutting))

extras = {
    "Why this split?": lambda: grow_panels.why(step),
    "Errors": lambda: grow_panels.by_step(step, own),
    "Rules": lambda: st.code(rule_text(step), language=None),
}
models = {"This tree": exports.of_tree(step.fit, step.tree)}
below.tabs("grow", lambda: grow_panels.python(step), models, extras)
