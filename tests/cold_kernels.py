"""Prints the kernels that the warm-up misses. It needs a process in which none has run yet."""

import importlib
import pkgutil

import numpy as np
from numba.extending import is_jitted

import explorer
from explorer.ensembles.warmup import use_every_kernel
from explorer.trees.candidates import NodeRows, cuts_of, rank_features
from explorer.trees.pruning import greedy_cuts
from explorer.trees.targets import Target
from tests.awkward_rows import awkward_table


def all_kernels():
    modules = [
        importlib.import_module(found.name)
        for package in (explorer.trees, explorer.ensembles)
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    return {value for module in modules for value in vars(module).values() if is_jitted(value)}


def with_callees(kernels):
    """A kernel that is loaded from disk has its callees built in, so they show no signatures."""
    reached, waiting = set(), list(kernels)
    while waiting:
        reached.add(kernel := waiting.pop())
        codes = [kernel.__code__, *kernel.__code__.co_consts]  # with any comprehensions
        names = {name for code in codes for name in getattr(code, "co_names", ())}
        waiting += [
            value
            for value in map(kernel.py_func.__globals__.get, names)
            if is_jitted(value) and value not in reached
        ]
    return reached


def use_the_engine():
    """Other types of argument, such as a read-only array, would compile a kernel again."""
    frame, y = awkward_table(np.random.default_rng(0)), np.arange(300) % 3
    numbers = frame[["number", "few"]].to_numpy(float)
    few = {"n_estimators": 2}
    for X in (frame, numbers, np.ascontiguousarray(numbers), numbers[:, :1]):
        for model in (
            explorer.ID3Classifier(criterion="gain_ratio"),
            explorer.CartRegressor(ccp_alpha=0.01),
            explorer.LinearTreeRegressor(),
            explorer.ForestClassifier(voting="oob", oob_score=True, **few),
            explorer.ForestRegressor(features_per="tree", **few),
            explorer.AdaBoostClassifier(learning_rate=1.1, max_depth=3, **few),
            explorer.BoostingClassifier(max_bins=16, subsample=0.5, **few),
            explorer.BoostingRegressor(**few),
        ):
            explorer.export_text(model.fit(X, y))
            model.predict(X)

    model = explorer.CartClassifier().fit(frame, y, by_hand=[explorer.HandSplit("number", 0)])
    greedy_cuts(model.tree_, model.tree_.impurity, 1).after(1)
    X, categorical = model.schema_.encode(frame), model.schema_.categorical
    rows = NodeRows(X, categorical, Target(y.astype(float), np.ones(300), 3), model.settings_)
    for f in rank_features(rows).order:
        cuts_of(rows._replace(X=X[:, [f]], categorical=categorical[[f]]), f).stump(0)


def main():
    use_every_kernel()
    warm = {kernel: len(kernel.signatures) for kernel in all_kernels()}
    missed = warm.keys() - with_callees(kernel for kernel in warm if warm[kernel])
    use_the_engine()
    missed |= {kernel for kernel in warm if len(kernel.signatures) > warm[kernel]}
    print(sorted(kernel.__name__ for kernel in missed))
