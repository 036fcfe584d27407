"""Python scripts that rebuild what is on screen."""

from collections.abc import Sequence
from dataclasses import fields
from textwrap import indent

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble
from explorer.fitted.tree import FittedTree
from explorer.formats import call
from explorer.trees.by_hand import HandSplit
from explorer.trees.tree import Tree


def explorer_script(fit: FittedTree, shown: Tree, **extra: float) -> str:
    """A script that fits `shown`, which is the fitted tree after its first few splits."""
    by_hand = [split for split in fit.spec.by_hand if split.after < len(shown.splits)]
    parameters = fit.spec.parameters() | size_limit(fit, shown) | extra
    lines = [call(f"model = explorer.{type(fit.model).__name__}", **parameters)]
    if by_hand:
        lines += ["by_hand = [", *map(_hand, by_hand), "]"]
    lines += ["model.fit(X, y, by_hand=by_hand)" if by_hand else "model.fit(X, y)"]
    lines += ["print(explorer.export_text(model))"]
    return fitting_script(fit.data, fit.spec.features, lines)


def size_limit(fit: FittedTree, shown: Tree) -> dict[str, int]:
    if len(shown.splits) == len(fit.tree.splits):
        return {}
    if len(shown.splits):
        return {"max_leaf_nodes": len(shown.leaves)}
    return depth_limit(0, len(fit.data.train))


def depth_limit(depth: int, rows: int) -> dict[str, int]:
    """The parameter that stops a tree of these rows at a depth, as `max_depth` cannot be 0."""
    return {"max_depth": depth} if depth else {"min_samples_split": rows + 1}


def fitting_script(
    data: Dataset,
    features: tuple[str, ...],
    body: Sequence[str],
    imports: Sequence[str] = (),
    loop: Sequence[str] = (),
) -> str:
    """A script that loads the data, runs `body`, and prints the test score of its `model`.

    If `body` ends with the head of a loop, `loop` goes inside that, and so does the score.
    """
    lines = ["import explorer", *imports, "", f"data = {data.code}"]
    lines += [f"features = {'list(data.X)' if features == tuple(data.X) else list(features)}"]
    lines += ["X, y = data.X_train[features], data.y_train", "", *body]
    score, last = "test R²" if data.is_regression else "test accuracy", [*loop]
    if len(data.test):
        last += [f'print("{score}", model.score(data.X_test[features], data.y_test))']
    return "\n".join(lines + [indent(line, "    " if loop else "") for line in last])


def _hand(split: HandSplit) -> str:
    given = {
        f.name: getattr(split, f.name) for f in fields(split) if getattr(split, f.name) != f.default
    }
    return indent(call("explorer.HandSplit", **given) + ",", "    ")


def construction(spec: EnsembleSpec, name: str = "model", **code: str) -> str:
    """A line of Python that makes the ensemble. `code` gives some parameters as expressions."""
    parameters = {key: value for key, value in spec.parameters().items() if key not in code}
    nothing = {key: "None" for key, value in parameters.items() if value is None}
    written = (f"{key}={value}" for key, value in (code | nothing).items())
    return call(f"{name} = explorer.{spec.estimator.__name__}", *written, **parameters)


def ensemble_script(
    fit: FittedEnsemble, rounds: int, then: Sequence[str] = (), imports: Sequence[str] = ()
) -> str:
    """The model as it stands after some rounds, at least one, and `then` any more lines."""
    model = construction(fit.spec.but(n_estimators=max(rounds, 1)))
    return fitting_script(fit.data, fit.spec.features, [model, "model.fit(X, y)", *then], imports)
