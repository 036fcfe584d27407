"""The Partitions lesson on how little it takes to get another tree."""

from dataclasses import replace

import numpy as np

from explorer.charts import partitions as figures
from explorer.charts.legends import class_key
from explorer.data.dataset import Dataset
from explorer.fitted import exports, scripts
from explorer.fitted.decision_path import Probe, usual_row
from explorer.fitted.scoring import error_text
from explorer.fitted.tree import CLASSIFIERS, FittedTree, TreeSpec
from explorer.formats import count
from explorer.topics.partitions import old_lessons_partitions as words
from explorer.topics.partitions.old_studies_instability import RESAMPLES, Lineup, resampled
from explorer.ui import cached, link, stage, widgets
from explorer.ui.saving import Shown
from explorer.ui.stage import Panel

_CONTRASTS = {"resamples": "Six resamples", "criteria": "Gini beside entropy"}
_SIX = '"map0 map1 map2" 1fr "map3 map4 map5" 1fr "caption caption caption" auto / 1fr 1fr 1fr'
_TWO = '"map0 map1" 1fr "caption caption" auto / 1fr 1fr'


def fits(data: Dataset, spec: TreeSpec, seed: int) -> dict[str, FittedTree]:
    if link.text("vary") == "criteria" and not data.is_regression:
        specs = [replace(spec, algorithm=CLASSIFIERS[name]) for name in ("gini", "entropy")]
        return {each.algorithm.title: cached.tree(data, each) for each in specs}
    return {
        f"Resample {i + 1}": cached.tree(resampled(data, seed, i), spec) for i in range(RESAMPLES)
    }


def show(
    data: Dataset, named: dict[str, FittedTree], depth: int, plotted: tuple[str, ...], seed: int
) -> Shown:
    lineup = Lineup(list(named.values()), depth, data.judges[1])
    many, row = len(named) > 2, usual_row(lineup.fits[0], plotted)
    who = "Trees grown on six resamples of the training rows" if many else "The two trees"
    stage.say(*words.describe_lineup(lineup, who))
    if not data.is_regression:
        widgets.segments("Vary", "vary", _CONTRASTS, "resamples", **widgets.UNLABELLED)

    panels = []
    for i, (name, fit, tree) in enumerate(zip(named, lineup.fits, lineup.trees, strict=True)):
        plan = figures.map_through(Probe(fit, tree, row, {}), plotted, data.train)
        plan = replace(plan, scatter=replace(plan.scatter, rows=np.unique(fit.data.train)))
        question = words.first_question(fit, tree)
        leaves = count(len(tree.leaves), "leaf", "leaves")
        note = f"{leaves}, error {error_text(fit.data, lineup.errors[i])}"
        figure = figures.small_map(plan, stage.size(f"map{i}"))
        panels.append(Panel(f"map{i}", question if many else f"{name}: {question}", figure, note))
    caption = words.describe_small_maps(
        plan.scatter.x.title,
        plan.scatter.y.title,
        row if plan.through is not None else None,
        len(data.train) > figures.SMALL_MULTIPLE_POINTS,
    )
    panels.append(Panel("caption", "", "", caption, key=class_key(data.classes)))
    stage.show(_SIX if many else _TWO, *panels)
    models = {name: exports.of_tree(fit, fit.tree.to_depth(depth)) for name, fit in named.items()}
    return Shown(scripts.lineup_script(data, list(named.values()), depth, seed), models)
