"""What surrounds every page: the navigation, the style sheet and the wait for the engine."""

from typing import NamedTuple

import streamlit as st

from explorer.ui import assets, link, warmup


class Topic(NamedTuple):
    group: str
    title: str
    question: str
    summary: str


TOPICS = {
    "data": Topic(
        "",
        "Data",
        "What are we learning from?",
        "Pick a built-in data set, upload a table, or draw points and watch a tree fit them.",
    ),
    "impurity": Topic(
        "One tree",
        "Impurity",
        "How mixed is this node, and how good is this split?",
        "Work out Gini, entropy and misclassification, and set two splits against each other.",
    ),
    "grow": Topic(
        "One tree",
        "Grow",
        "Which split should the tree make next?",
        "Step through CART and ID3 on real data, see why each split won, then try to beat it.",
    ),
    "partitions": Topic(
        "One tree",
        "Partitions",
        "What shapes can a tree draw?",
        "See the exact regions, follow one point to its leaf, and turn the axes.",
    ),
    "pruning": Topic(
        "One tree",
        "Pruning",
        "How much of the tree is worth keeping?",
        "Cut an overgrown tree back by a penalty, by validation or by hand, or stop it early.",
    ),
    "regression": Topic(
        "One tree",
        "Regression",
        "How does a tree predict a number?",
        "Fit a curve with means and with lines, and measure bias against variance.",
    ),
}
_STYLE = f"<style>{(assets.STATIC / 'page.css').read_text(encoding='utf-8')}</style>"


def pages() -> dict[str, list[st.Page]]:
    groups = {"": [st.Page("pages/home.py", title="Home", default=True)]}
    for path, topic in TOPICS.items():
        groups.setdefault(topic.group, []).append(st.Page(f"pages/{path}.py", title=topic.title))
    return groups


def run(page: st.Page) -> None:
    st.set_page_config(
        page_title=f"{page.title} · Tree Explorer" if page.url_path else "Tree Explorer",
        page_icon=(assets.STATIC / "icon.svg").read_text(encoding="utf-8"),
        layout="wide",
        initial_sidebar_state="collapsed",
    )
    st.html(_STYLE)
    link.arrive(page.url_path)
    if page.url_path:
        warmup.wait()
    page.run()


class Sorry(Exception):
    """What a visitor sees of a fault. The terminal gets the traceback."""


def apologise(_: Exception) -> bool:
    st.exception(Sorry("this view could not be drawn. Change a setting, or start again from Home."))
    return True
