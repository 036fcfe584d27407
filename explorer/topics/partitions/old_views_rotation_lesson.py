"""The Partitions lesson on other axes: turned by hand, PCA and LDA."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.charts import partitions as figures
from explorer.charts.legends import class_key
from explorer.charts.points import scatter_of
from explorer.data.dataset import Dataset
from explorer.fitted.decision_path import usual_row
from explorer.fitted.tree import FittedTree, TreeSpec
from explorer.topics.partitions import old_lessons_partitions as words
from explorer.topics.partitions import old_studies_rotation as rotation
from explorer.topics.partitions.old_scripts import basis_script
from explorer.topics.partitions.old_studies_rotation import ANGLES, Basis
from explorer.ui import cached, link, stage, widgets
from explorer.ui.saving import Shown
from explorer.ui.stage import Click, Panel

_BASES = {"turn": "Turn by hand", "pca": "PCA", "lda": "LDA"}


def cannot_serve(data: Dataset) -> str:
    return "Rotating needs two features that are numbers." if len(data.numbers) < 2 else ""


def angle() -> int:
    return ANGLES[round(link.whole("angle", 0, ANGLES[-1], 0) / ANGLES.step)]


def turn_to(degrees: float) -> None:
    link.write(angle=round(degrees), axes=None)


def show(data: Dataset, spec: TreeSpec, plotted: tuple[str, ...], header: DeltaGenerator) -> Shown:
    numbers = tuple(name for name in spec.features if name in data.numbers)
    spec = replace(spec, features=numbers)
    bases = cached.about(data, ("bases", numbers), lambda: _bases(data, numbers))
    titles = {name: title for name, title in _BASES.items() if name == "turn" or name in bases}
    sentence = st.container()
    chosen = widgets.segments("Axes", "axes", titles, "turn", **widgets.UNLABELLED)

    if chosen == "turn":
        with header:
            stage.transport("Angle", angle(), ANGLES[-1], turn_to, ANGLES.step, "°")
        spec, basis = replace(spec, features=plotted), rotation.turned(data, plotted, angle())
        fit = _fit(data, spec, basis)
        results = cached.about(
            data,
            ("angles", spec),
            lambda: rotation.outcomes_by_angle(data, spec),
            "Trying every angle",
        )
        lines = words.describe_turn(fit, plotted, angle(), results)
        chart = figures.leaves_by_angle(results, angle())
        summary = Panel("summary", "Leaves at each angle", chart, on_click=_curve_clicked)
    else:
        basis, original = bases[chosen], "Original"
        fits = {_BASES[name]: _fit(data, spec, other) for name, other in bases.items()}
        fits = {original: cached.tree(data, spec), **fits}
        outcomes = {name: rotation.outcome(fit) for name, fit in fits.items()}
        fit, name = fits[_BASES[chosen]], _BASES[chosen]
        lines = words.describe_basis(fit, name, numbers, outcomes[name], outcomes[original])
        summary = Panel("summary", "Fully grown trees", words.outcome_table(fit, outcomes, name))
    with sentence:
        stage.say(*lines)
    _show_panels(data, fit, basis, summary)
    return Shown.tree(fit, fit.tree, basis_script(data, spec, basis.key))


def _bases(data: Dataset, features: tuple[str, ...]) -> dict[str, Basis]:
    found = {
        "pca": rotation.principal(data, features),
        "lda": rotation.discriminant(data, features),
    }
    return {name: basis for name, basis in found.items() if basis}


def _fit(data: Dataset, spec: TreeSpec, basis: Basis) -> FittedTree:
    return cached.about(
        data, (spec, "on", basis.key), lambda: basis.fit(data, spec), "Growing the tree"
    )


def _curve_clicked(click: Click) -> None:
    if click.x is not None:
        turn_to(click.x)


def _show_panels(data: Dataset, fit: FittedTree, basis: Basis, summary: Panel) -> None:
    row = usual_row(fit, fit.spec.features[:2])
    figure, plan = figures.new_axes(fit, stage.size("new"), row)
    title = "On the new axes" if plan.through is None else f"A slice through row {row + 1:,}"
    new = Panel("new", title, figure, plan.note, key=class_key(data.classes))
    if len(basis.features) > 2:
        stage.show('"new summary" 1fr / 1fr 20rem', new, summary)
        return
    original = scatter_of(cached.encoded(data, basis.features), [0, 1], data.train)
    original = replace(original, x=replace(original.x, band=0), y=replace(original.y, band=0))
    back = figures.slanted_cuts(fit, basis, original, stage.size("back"))
    stage.show(
        '"new back summary" 1fr / 1fr 1fr 20rem',
        new,
        Panel("back", "On the original axes", back, original.note),
        summary,
    )
