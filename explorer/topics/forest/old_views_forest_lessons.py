"""The Forest lessons on the trees' variety, and on importance."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.charts.legends import TICK_KEY, line_key
from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import EnsembleSpec
from explorer.fitted.exports import of_model
from explorer.fitted.scoring import error_name
from explorer.formats import percent
from explorer.topics.forest import old_figures_forest as figures
from explorer.topics.forest import old_lessons_forest as words
from explorer.topics.forest import old_studies_forests as forests
from explorer.topics.forest.old_scripts import importance_script, sweep_script
from explorer.topics.forest.old_studies_importance import (
    Importances,
    decoy_for,
    importances,
    with_decoy,
)
from explorer.ui import cached, link, stage, widgets
from explorer.ui.saving import Shown
from explorer.ui.stage import Panel
from explorer.ui.views import ensemble_panels as panels

DECOYS = {"none": "Nothing", "noise": "Noise", "id": "A random id", "copy": "A copy of the best"}


def variety(data: Dataset, spec: EnsembleSpec, recipe: str, header: DeltaGenerator) -> Shown:
    leaf, seed = (spec.parameters()[name] for name in ("min_samples_leaf", "random_state"))
    encoded = cached.encoded(data, spec.features)
    sweep = cached.about(
        data,
        ("sweep", leaf, seed),
        lambda: forests.sweep_features(encoded, leaf, seed),
        "Growing the forests",
    )
    last = len(sweep.sizes) - 1
    step = panels.chosen_round(header, "Step", last, usual=last // 2)
    stage.say(*words.describe_balance(data, sweep, recipe, step))

    error = error_name(data)
    titles = {
        "alone": (f"One tree's {error}", "strength"),
        "correlation": ("Correlation", "of two trees' misses"),
        "together": (f"The forest's {error}", f"{forests.TREES_IN_A_SWEEP} trees"),
    }
    charts = []
    for measure, (title, note) in titles.items():
        as_share = measure != "correlation" and not data.is_regression
        figure = figures.sweep_chart(sweep, measure, recipe, step, as_share)
        charts.append(Panel(measure, title, figure, note, panels.clicked_round))
    key = line_key({f"drawn per {name}": look for name, look in figures.RECIPE_LOOKS.items()})
    stage.show(
        '"alone correlation together" 1fr "caption caption caption" auto / 1fr 1fr 1fr',
        *charts,
        Panel(
            "caption", "", "", "All measured out of bag, on rows that a tree never saw.", key=key
        ),
    )
    spec = spec.but(n_estimators=forests.TREES_IN_A_SWEEP, max_features=sweep.sizes[step])
    export = of_model(data, spec.features, cached.ensemble(data, spec).model)
    return Shown(sweep_script(data, spec, sweep.sizes), {"This forest": export})


def importance(data: Dataset, spec: EnsembleSpec) -> Shown:
    usual = "none" if data.private else "id"  # a visitor comes to ask about their own columns
    kind, seed = link.choice("add", DECOYS, usual), spec.parameters()["random_state"]
    before = after = _importances(data, spec)
    best, added = int(before.impurity.argmax()), ""
    if kind != "none":
        decoy = decoy_for(data, kind, before.names[best], seed)
        plain, added = data, decoy.name
        data = cached.about(plain, ("decoy", added, seed), lambda: with_decoy(plain, decoy, seed))
        spec = EnsembleSpec(spec.estimator, tuple(data.X), spec.settings)
        after = _importances(data, spec)
    stage.say(*words.describe_importances(data, before, after, kind))
    with stage.toolbar():
        st.markdown("Add a column:", width="content")
        widgets.segments("Add a column", "add", DECOYS, usual, **widgets.UNLABELLED)

    must = [best, len(after.names) - 1] if added else []
    shown = figures.features_to_show(after.impurity, must, stage.size("impurity"))
    some = f"{len(shown)} of {len(after.names)} features; " * (len(shown) < len(after.names))
    rise = "squared error" if data.is_regression else "error, in points"
    measures: dict[str, tuple[str, str, Callable[[float], str]]] = {
        "impurity": ("By impurity", f"{some}share of the gain", percent),
        "permutation": (
            "By shuffling",
            f"rise in a tree's {rise}",
            partial(words.rise_figure, data),
        ),
    }
    charts = []
    for name, (title, note, write) in measures.items():
        now = getattr(after, name)
        was = np.append(getattr(before, name), np.nan) if added else now * np.nan
        bars = {after.names[i]: (now[i], was[i]) for i in shown}
        figure = figures.importance_bars(bars, added, write, stage.size(name))
        charts.append(Panel(name, title, figure, note, key=TICK_KEY if added else ""))
    stage.show('"impurity permutation" 1fr / 1fr 1fr', *charts)
    fit = cached.ensemble(data, spec)
    return Shown(importance_script(fit), {"This forest": of_model(data, spec.features, fit.model)})


def _importances(data: Dataset, spec: EnsembleSpec) -> Importances:
    fit, seed = cached.ensemble(data, spec), spec.parameters()["random_state"]
    return cached.about(data, (spec, "importances"), lambda: importances(fit, seed), "Shuffling")
