"""What the Partitions page says."""

import numpy as np

from explorer.fitted.decision_path import Change, Probe
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.sentences import condition, verdict
from explorer.fitted.tree import FittedTree
from explorer.fitted.typed import box_text
from explorer.formats import count, listing, number, percent
from explorer.markup import accent, bold, capital, plain, quiet, table
from explorer.topics.partitions.old_studies_instability import Lineup
from explorer.topics.partitions.old_studies_rotation import ANGLES, Outcome
from explorer.trees.questions import question_at
from explorer.trees.regions import region_of
from explorer.trees.tree import ROOT, Tree

MOST_CONDITIONS = 3


def describe_regions(fit: FittedTree, tree: Tree, node: int, sliced: bool) -> tuple[str, str]:
    depth, (train, test) = tree.depth, fit.errors_by_depth
    boxes = accent(count(len(tree.leaves), "region"))
    scores = f"{bold(error_text(fit.data, train[depth]))} on training rows"
    if test is not None:
        scores += f" and {bold(error_text(fit.data, test[depth]))} on test rows"
    first = f"At depth {depth} the tree has {boxes}. Its {error_name(fit.data)} is {scores}."
    if node != ROOT:
        where = _joined(
            [condition(fit, *part) for part in region_of(tree, fit.schema, node).items()]
        )
        return first, f"Where {plain(where)}, it predicts {accent(verdict(fit, node))}."
    if sliced:
        return (
            first,
            "The other features keep one row's values. A faint point's own values lead elsewhere.",
        )
    if test is not None:
        best = int(np.argmin(test[: depth + 1]))
        if (lowest := error_text(fit.data, test[best])) != error_text(fit.data, test[depth]):
            return first, (
                f"At depth {best} the {error_name(fit.data, 'test')} was lower, {lowest}: "
                "the later cuts suit the training rows, but not these new ones."
            )
    return first, "Each question is about one feature, so every border runs along an axis."


def conditions(probe: Probe) -> dict[int, str]:
    """What the tree has found true of the point, by feature."""
    gaps = np.isnan(probe.values)
    return {f: condition(probe.fit, f, extent, gaps[f]) for f, extent in probe.rule.items()}


def _joined(parts: list[str]) -> str:
    if len(parts) > MOST_CONDITIONS:
        parts[MOST_CONDITIONS - 1 :] = [f"{len(parts) - MOST_CONDITIONS + 1} more conditions hold"]
    return listing(parts)


def name_of(probe: Probe) -> str:
    if not probe.edits:
        return f"row {probe.row + 1:,}"
    return (
        "your point"
        if len(probe.edits) == len(probe.values)
        else f"row {probe.row + 1:,} as edited"
    )


def describe_probe(probe: Probe) -> tuple[str, str]:
    fit = probe.fit
    truth = number(fit.y[probe.row]) if fit.data.is_regression else fit.data.y.iloc[probe.row]
    really = "" if probe.edits else f" (truly {plain(truth)})"
    why = (
        f", because {plain(_joined([*conditions(probe).values()]))}"
        if probe.rule
        else ", as for every row"
    )
    if probe.stopped_by is not None:
        why += ". That has no branch here, so the node's majority decides"
    first = (
        f"For {name_of(probe)}{really} the tree predicts {accent(verdict(fit, probe.leaf))}{why}."
    )
    if not probe.changes:
        return first, "No change to any one feature would alter that."
    change = probe.changes[0]
    name, now = fit.wording.name(change.feature), _value(probe, change.feature)
    return first, (
        f"The nearest change: move {plain(name)} from {plain(now)} "
        f"{bold(_destination(probe, change))}, and it predicts {bold(verdict(fit, change.leaf))}."
    )


def _value(probe: Probe, feature: int) -> str:
    """With enough digits to be on the right side of the thresholds shown."""
    value, wording = probe.values[feature], probe.fit.wording
    return wording.value(feature, value, beside=probe.rule[feature][:2])


def _destination(probe: Probe, change: Change) -> str:
    """Where to move a feature, in the very words that its box takes."""
    about, now = probe.fit.schema.features[change.feature], probe.values[change.feature]
    if about.levels:
        return f"to {probe.fit.wording.value(change.feature, change.value)}"
    way = "up " if change.value > now else "down " if change.value < now else ""
    return f"{way}to {box_text(about, change.value)}"


def rule_table(probe: Probe) -> str:
    """Each condition on the point's path, and the least change to that feature that matters."""
    fit, changes = probe.fit, {change.feature: change for change in probe.changes}
    if not probe.rule:
        return quiet("The tree has not asked anything yet.")
    rows, said = [], conditions(probe)
    for feature in dict.fromkeys([*changes, *probe.rule]):
        effect = quiet("no change alone matters")
        if change := changes.get(feature):
            style = accent if change is probe.changes[0] else plain
            effect = style(f"{_destination(probe, change)}: {verdict(fit, change.leaf)}")
        rows.append(
            [
                plain(said[feature]),
                plain(_value(probe, feature)),
                effect,
            ]
        )
    return table(["Its rule", "Its value", "Nearest change"], rows)


def _size(fit: FittedTree, result: Outcome) -> str:
    size = f"{accent(count(result.leaves, 'leaf', 'leaves'))} and depth {result.depth}"
    if result.test is None:
        return size
    return f"{size}, with {error_name(fit.data, 'test')} {bold(error_text(fit.data, result.test))}"


def describe_turn(
    fit: FittedTree, features: tuple[str, ...], angle: int, results: list[Outcome]
) -> tuple[str, str]:
    leaves = [result.leaves for result in results]
    here, best = results[ANGLES.index(angle)], ANGLES[int(np.argmin(leaves))]
    fewest = count(min(leaves), "leaf", "leaves")
    first = f"Turned by {angle}°, {plain(listing(features))} give a tree with {_size(fit, here)}."
    if min(leaves) == max(leaves):
        return first, "Here every angle needs the same number of leaves."
    return first, (
        f"The points are the same at every angle, yet the tree has from {bold(fewest)} "
        f"(at {best}°) to {bold(max(leaves))}: it can only cut along its axes."
    )


def describe_basis(
    fit: FittedTree, name: str, features: tuple[str, ...], result: Outcome, original: Outcome
) -> tuple[str, str]:
    source = listing(features) if len(features) == 2 else count(len(features), "numeric feature")
    idea = {
        "PCA": "PCA turns the axes to where the rows vary most, without looking at the target.",
        "LDA": "LDA turns the axes to where the classes differ most.",
    }
    return (
        f"{name} of {plain(source)} gives a tree with {_size(fit, result)}. "
        f"Without {name} it has {bold(count(original.leaves, 'leaf', 'leaves'))} "
        f"and depth {original.depth}.",
        f"{idea[name]} It is fitted on the training rows only.",
    )


def outcome_table(fit: FittedTree, results: dict[str, Outcome], chosen: str) -> str:
    rows = [
        [
            (accent if name == chosen else plain)(name),
            f"{result.depth:,}",
            f"{result.leaves:,}",
            error_text(fit.data, result.train),
            quiet("none") if result.test is None else error_text(fit.data, result.test),
        ]
        for name, result in results.items()
    ]
    errors = (capital(error_name(fit.data, kind)) for kind in ("training", "test"))
    return table(["Axes", "Depth", "Leaves", *errors], rows)


def first_question(fit: FittedTree, tree: Tree) -> str:
    return fit.wording.question(question_at(tree, ROOT)) if len(tree.splits) else "no question"


def describe_small_maps(across: str, up: str, sliced_at: int | None, sampled: bool) -> str:
    cut = "" if sliced_at is None else f", in a slice through row {sliced_at + 1:,}"
    rows = "a sample of each tree's own rows" if sampled else "each tree's own rows"
    return f"{across} across and {up} up{cut}, with {rows}."


def describe_lineup(lineup: Lineup, who: str) -> tuple[str, str]:
    fit, errors = lineup.fits[0], lineup.errors
    kind, _ = fit.data.judges
    questions = set(map(first_question, lineup.fits, lineup.trees))
    features = {int(tree.nodes[ROOT].feature) for tree in lineup.trees if len(tree.splits)}
    opening = f"open on {bold(len(features))} different features"
    if not features:
        opening = (
            "ask nothing yet" if any(len(f.tree.splits) for f in lineup.fits) else "ask nothing"
        )
    elif not all(len(tree.splits) for tree in lineup.trees):
        opening = "do not all make a split"
    elif len(features) < 2:
        opening = (
            "all cut one feature first, in different places" if len(questions) > 1 else "open alike"
        )
    differ = f"disagree on {accent(percent(lineup.disagreement))} of the {kind} rows"
    if fit.data.is_regression:
        differ = f"differ by up to {accent(number(lineup.disagreement))} on the average {kind} row"
    low, high = error_text(fit.data, errors.min()), error_text(fit.data, errors.max())
    spread = (
        f"run from {bold(low)} to {bold(high)}" if low != high else f"are the same, {bold(low)}"
    )
    sizes = sorted({len(tree.splits) for tree in lineup.trees})
    splits = f"{sizes[0]:,} to {sizes[-1]:,} splits" if len(sizes) > 1 else count(sizes[0], "split")
    shared = f"They have {splits} each, with {bold(lineup.shared_splits)} in common from the root."
    if not features:
        shared = "Each predicts the same for every row."
    return (
        f"{who} {opening}, and {differ}.",
        f"{shared} Their {error_name(fit.data, kind)}s {spread}.",
    )
