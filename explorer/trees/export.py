"""A tree as nested if/else rules."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from sklearn.utils.validation import check_is_fitted

from explorer import formats
from explorer.trees.arrays import Floats
from explorer.trees.compiled.routing import STOPS
from explorer.trees.estimators import TreeModel
from explorer.trees.linear_tree import LinearTreeRegressor
from explorer.trees.lines import CEILING, FLOOR, INTERCEPT, SLOPES, Lines
from explorer.trees.model import Model
from explorer.trees.questions import question_at
from explorer.trees.schema import Feature, Schema
from explorer.trees.tree import ROOT, Tree

_CONFUSING = re.compile(r"[,{}']| or |^(missing|)$|^\s|\s$")


def export_text(model: Model) -> str:
    """The fitted tree as rules, with real names and exact thresholds, or each tree of an ensemble.

    The leaves' numbers are rounded for reading. The rules agree with `predict` on every unordered
    category, seen or not. They say where a missing value goes for each feature that had any in
    training; elsewhere it takes the heavier branch, or at an ID3 category, the `else`.
    """
    if not isinstance(model, Model):
        raise ValueError(f"Expected one of explorer's trees, not {type(model).__name__}.")
    check_is_fitted(model, "schema_")
    if not isinstance(model, TreeModel):
        members = zip(model.headings(), model.estimators_, strict=True)
        return "\n\n".join(f"# {heading}\n{export_text(tree)}" for heading, tree in members)
    tree, schema = model.tree_, model.schema_
    if isinstance(model, LinearTreeRegressor):
        models = model.lines_.smoothed(tree, model.smoothing)
        line = partial(_line, model.lines_, schema, spread=tree.spread)
        return "\n".join(rule_lines(tree, schema, lambda leaf: line(models[leaf])))
    leaf_text = partial(leaf_rule, tree, getattr(model, "classes_", ()))
    return "\n".join(rule_lines(tree, schema, leaf_text))


def rule_lines(tree: Tree, schema: Schema, leaf_text: Callable[[int], str]) -> Iterator[str]:
    """The lines of the tree's rules, indented, with `leaf_text(node)` for each leaf."""
    stack: list[tuple[int, int | str]] = [(0, ROOT)]
    while stack:
        depth, item = stack.pop()
        if isinstance(item, str):
            yield "    " * depth + item
        elif children := tree.children(item):
            for branch, heading in reversed(list(_headings(tree, schema, item))):
                body = leaf_text(item) if branch == STOPS else children[branch]
                stack += [(depth + 1, body), (depth, heading)]
        else:
            stack.append((depth, leaf_text(item)))


def _headings(tree: Tree, schema: Schema, node: int) -> Iterator[tuple[int, str]]:
    """Each branch with its `if` or `else`. Categories never seen must fall to the `else`."""
    question, record = question_at(tree, node), tree.nodes[node]
    feature = schema.features[question.feature]
    last = int(record.other_branch) if record.categorical else 1
    for place, branch in enumerate(b for b in range(record.branches) if b != last):
        tests = []
        if record.categorical and question.groups[branch]:
            tests.append(_membership(feature, question.groups[branch]))
        elif not record.categorical and not question.asks_if_missing:
            tests.append(f"{_text(feature.name)} <= {_threshold(feature, question.threshold)}")
        if feature.has_gaps and record.gap_branch == branch:
            tests.append(f"{_text(feature.name)} is missing")
        yield branch, f"{'elif' if place else 'if'} {' or '.join(tests)}:"
    if last == STOPS:
        yield last, "else:  # not seen here in training"
        return
    rest = question.groups[last] if record.categorical else ()
    yield last, f"else:  # {_levels(feature, rest)}" if rest else "else:"


def _threshold(feature: Feature, value: float) -> str:
    if feature.levels:
        return _levels(feature, (int(value),))
    return formats.time(feature.time, value) if feature.time else formats.exact(value)


def _membership(feature: Feature, codes: tuple[int, ...]) -> str:
    levels = _levels(feature, codes)
    return f"{_text(feature.name)} " + (f"is {levels}" if len(codes) == 1 else f"in {{{levels}}}")


def _levels(feature: Feature, codes: tuple[int, ...]) -> str:
    """Levels by name, quoted where a name could pass for part of the rule."""
    names = (str(feature.levels[code]) for code in codes)
    return ", ".join(repr(name) if _CONFUSING.search(name) else _text(name) for name in names)


def leaf_rule(tree: Tree, classes: Sequence[Any], leaf: int) -> str:
    """A leaf's line in the rules, such as "predict yes  # 90% of 10 rows"."""
    prediction, rows = tree.prediction[leaf], formats.count(tree.rows[leaf], "row")
    if tree.is_regression:
        return f"predict {formats.rounded(prediction, tree.spread)}  # {rows}"
    share = formats.percent(tree.class_weights[leaf, prediction] / tree.weight[leaf])
    weighted = "" if tree.weight[leaf] == tree.rows[leaf] else "the weight of "
    return f"predict {_text(classes[prediction])}  # {share} of {weighted}{rows}"


def _line(lines: Lines, schema: Schema, model: Floats, spread: float) -> str:
    """A linear leaf's rule. A feature enters less its training mean, so a gap drops its term."""
    terms = [
        f"{formats.rounded(slope / scale, spread / scale)} * "
        f"({_text(schema.names[column])} - {formats.rounded(centre, scale)})"
        for slope, column, centre, scale in zip(
            model[SLOPES:], lines.columns, lines.centre, lines.scale, strict=True
        )
        if slope
    ]
    start, low, high = (formats.rounded(n, spread) for n in model[[INTERCEPT, FLOOR, CEILING]])
    where = ", within the training range" if lines.extrapolate else ""
    limits = f"  # kept between {low} and {high}{where}" if terms else ""
    return f"predict {' + '.join([start, *terms])}{limits}"


def _text(name: object) -> str:
    """A name as it is, unless a line break in it would pass for another rule."""
    return str(name) if str(name).isprintable() else repr(str(name))
