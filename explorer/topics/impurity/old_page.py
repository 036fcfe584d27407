"""Impurity: how mixed is this node, and how good is this split?"""

import numpy as np
import streamlit as st

from explorer.charts import node_pictures as figures
from explorer.charts.legends import class_key
from explorer.fitted import impurity as mixing
from explorer.fitted.impurity import Counts, Measure
from explorer.topics.impurity import old_lessons_mixing as words
from explorer.topics.impurity import old_views_counting as counting
from explorer.topics.impurity.old_scripts import impurity_script
from explorer.ui import below, link, stage, widgets
from explorer.ui.stage import Click, Panel

LESSONS = {"node": "One node", "splits": "Two splits", "why": "Why they differ"}


def one_node(counts: Counts, measures: list[Measure]) -> None:
    def clicked(click: Click) -> None:
        if click.x is None or click.y is None:
            return
        shares = mixing.with_first_share(counts, np.clip([click.x], 0, 1))[0]
        if len(counts) == 3:
            shares = figures.shares_at(click.x, click.y, stage.size("mixes"))
        link.write(counts=mixing.as_counts(shares, sum(counts)))

    figure, note = figures.impurity_curves(counts, measures), "click to move the node"
    if len(counts) == 3:
        figure = figures.impurity_triangles(counts, measures, stage.size("mixes"))
        note = f"the middle is most mixed; {note}"
    elif len(counts) > 3:
        note = f"the other classes keep their ratios; {note}"
    picture = figures.node_picture(counts, stage.size("node"))
    stage.show(
        '"node mixes" 1fr "formulas formulas" auto / 2fr 5fr',
        Panel("node", "The node", picture, words.marks_note(figures.rows_a_mark(sum(counts)))),
        Panel("mixes", "Among other mixes", figure, note, clicked),
        Panel("formulas", "", words.formulas(counts, measures)),
    )


def two_splits(rivals: mixing.Rivals, measures: list[Measure]) -> None:
    panels, note = [], words.marks_note(figures.rows_a_mark(2 * sum(rivals.parent)))
    key = class_key(mixing.CLASS_NAMES[: len(rivals.parent)])
    for i, (name, column) in enumerate(
        zip(("first", "second"), st.columns(2, gap="medium"), strict=True)
    ):
        with column:
            counting.rows_sent_left(name, i + 1, rivals.parent, rivals.splits[i][0])
        picture = figures.split_picture(rivals.splits[i], stage.size(name))
        panels.append(Panel(name, f"Split {i + 1}", picture, note, key=key))
    panels.append(Panel("sums", "", words.gain_table(rivals, measures)))
    stage.show('"first second" 1fr "sums sums" auto / 1fr 1fr', *panels)


def why_they_differ(counts: Counts) -> None:
    bars = figures.contribution_bars(counts, stage.size("parts"))
    stage.show(
        '"curves parts" 1fr / 1fr 1fr',
        Panel(
            "curves",
            "What one class adds",
            figures.contribution_curves(counts),
            "in nats",
            key=class_key(mixing.CLASS_NAMES[: len(counts)]),
        ),
        Panel("parts", "Each class's part of the whole", bars),
    )


lesson = link.choice("lesson", LESSONS, "node")
stage.lessons(stage.header("impurity"), LESSONS, lesson)
sentence = st.container()
rivals = counting.read_rivals()
counts = counting.read_counts("counts", (85, 12, 3) if lesson == "why" else (30, 10))
with st.container(horizontal=True, vertical_alignment="bottom"):
    if lesson == "splits":
        counting.presets(rivals)
        counts = rivals.parent
    counting.class_counts("parent" if lesson == "splits" else "counts", counts)
    unit = "nats"
    if lesson != "why":
        unit = widgets.segments("Entropy in", "unit", {"nats": "nats", "bits": "bits"}, unit)
measures = mixing.measures(unit)

if not any(counts):
    with sentence:
        stage.say(words.EMPTY)
elif lesson == "node":
    with sentence:
        stage.say(*words.describe_node(counts, measures))
    one_node(counts, measures)
elif lesson == "splits":
    with sentence:
        stage.say(*words.describe_rivals(rivals, measures))
    two_splits(rivals, measures)
else:
    with sentence:
        stage.say(*words.describe_contributions(counts))
    why_they_differ(counts)

below.tabs("impurity", impurity_script(counts, rivals.splits if lesson == "splits" else [], unit))
