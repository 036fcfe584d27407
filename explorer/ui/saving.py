"""The Download tab. Charts download from their own menus, in static/picture.js."""

from collections.abc import Mapping
from typing import NamedTuple

import streamlit as st

from explorer.lessons.exports import Export, coverage, of_tree, spreadsheet
from explorer.lessons.scripts import explorer_script
from explorer.studies.fitting import FittedTree
from explorer.trees.tree import Tree


class Shown(NamedTuple):
    """What a lesson put on the stage, for the tabs below it."""

    script: str
    models: Mapping[str, Export]

    @classmethod
    def tree(cls, fit: FittedTree, tree: Tree, script: str = "") -> "Shown":
        return cls(script or explorer_script(fit, tree), {"This tree": of_tree(fit, tree)})


def buttons(models: Mapping[str, Export]) -> None:
    """Each model's rules and predictions, under a title of our own words."""
    for title, export in models.items():
        _row(title, export)
    covered = dict.fromkeys(coverage(export.data) for export in models.values())
    st.caption(" ".join([*covered, "For a chart as SVG or PNG, press the arrow at its top right."]))


def _row(title: str, export: Export) -> None:
    name = "-".join(title.lower().split())
    sample = "-sample" if export.data.sampled_from else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{title}**", width=200)
        st.download_button(
            "Rules, as text", export.rules, f"{name}-rules.txt", "text/plain", on_click="ignore"
        )
        st.download_button(
            "Predictions, as CSV",
            lambda: spreadsheet(export.predictions()),
            f"{name}-predictions{sample}.csv",
            "text/csv",
            on_click="ignore",
        )
