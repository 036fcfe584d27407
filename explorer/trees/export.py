"""A tree as nested if/else rules."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from sklearn.utils.validation import check_is_fitted

from explorer import formats
from explorer.trees.compiled import Floats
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

    The rules agree with `predict` on every category, seen or not. They say where a missing value
    goes for each feature that had any in training; elsewhere it takes the heavier branch.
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
        return "\n".join(
            rule_lines(tree, schema, lambda leaf: _line(model.lines_, schema, models[leaf]))
        )
    return "\n".join(
        rule_lines(tree, schema, partial(verdict, tree, getattr(model, "classes_", ())))
    )


def rule_lines(tree: Tree, schema: Schema, leaf_text: Callable[[int], str]) -> Iterator[str]:
    stack: list[tuple[int, int | str]] = [(0, ROOT)]
    while stack:
        depth, item = stack.pop()
        if isinstance(item, str):
            yield "    " * depth + item
        elif children := tree.children(item):
            for branch, heading in reversed(list(_headings(tree, schema, item))):
                stack += [(depth + 1, children[branch]), (depth, heading)]
        else:
            stack.append((depth, leaf_text(item)))


def _headings(tree: Tree, schema: Schema, node: int) -> Iterator[tuple[int, str]]:
    """Each branch with its `if` or `else`. Categories never seen must fall to the `else`."""
    question, record = question_at(tree, node), tree.nodes[node]
    feature = schema.features[question.feature]
    last = int(record.larger_branch) if feature.categorical else 1
    for place, branch in enumerate(b for b in range(record.branches) if b != last):
        tests = []
        if feature.categorical and question.groups[branch]:
            tests.append(_membership(feature, question.groups[branch]))
        elif not feature.categorical and not question.asks_if_missing:
            tests.append(f"{_text(feature.name)} <= {_threshold(feature, question.threshold)}")
        if feature.has_gaps and record.gap_branch == branch:
            tests.append(f"{_text(feature.name)} is missing")
        yield branch, f"{'elif' if place else 'if'} {' or '.join(tests)}:"
    rest = question.groups[last] if feature.categorical else ()
    yield last, f"else:  # {_levels(feature, rest)}" if rest else "else:"


def _threshold(feature: Feature, value: float) -> str:
    if feature.levels:
        return _levels(feature, (int(value),))
    return formats.date(value) if feature.is_date else formats.exact(value)


def _membership(feature: Feature, codes: tuple[int, ...]) -> str:
    levels = _levels(feature, codes)
    return f"{_text(feature.name)} " + (f"is {levels}" if len(codes) == 1 else f"in {{{levels}}}")


def _levels(feature: Feature, codes: tuple[int, ...]) -> str:
    """Levels by name, quoted where a name could pass for part of the rule."""
    names = (str(feature.levels[code]) for code in codes)
    return ", ".join(repr(name) if _CONFUSING.search(name) else _text(name) for name in names)


def verdict(tree: Tree, classes: Sequence[Any], leaf: int) -> str:
    prediction, rows = tree.prediction[leaf], formats.count(tree.rows[leaf], "row")
    if tree.is_regression:
        return f"predict {formats.exact(prediction)}  # {rows}"
    share = formats.percent(tree.class_weights[leaf, prediction] / tree.weight[leaf])
    return f"predict {_text(classes[prediction])}  # {share} of {rows}"


def _line(lines: Lines, schema: Schema, model: Floats) -> str:
    """Each feature enters as its distance from its training mean, so a gap drops its term."""
    terms = (
        f"{formats.exact(slope)} * ({_text(schema.names[column])} - {formats.exact(centre)})"
        for slope, column, centre in zip(
            model[SLOPES:] / lines.scale, lines.columns, lines.centre, strict=True
        )
    )
    line = " + ".join([formats.exact(model[INTERCEPT]), *terms])
    limits = f"{formats.exact(model[FLOOR])} and {formats.exact(model[CEILING])}"
    return f"predict {line}  # between {limits}, within the training range"


def _text(name: object) -> str:
    """A name as it is, unless a line break in it would pass for another rule."""
    return str(name) if str(name).isprintable() else repr(str(name))
