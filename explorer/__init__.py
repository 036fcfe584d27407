"""Decision trees that can be read, as scikit-learn estimators.

The names load on first use, since numba and scikit-learn take seconds to import.
"""

from importlib import import_module
from typing import Any

_MODULE_OF = {
    "AdaBoostClassifier": "ensembles.adaboost",
    "BoostingClassifier": "ensembles.boosting",
    "BoostingRegressor": "ensembles.boosting",
    "CartClassifier": "trees.estimators",
    "CartRegressor": "trees.estimators",
    "ForestClassifier": "ensembles.forest",
    "ForestRegressor": "ensembles.forest",
    "HandSplit": "trees.by_hand",
    "ID3Classifier": "trees.estimators",
    "LinearTreeRegressor": "trees.linear_tree",
    "View": "views.view",
    "entropy": "trees.impurity",
    "export_text": "trees.export",
    "gain": "trees.impurity",
    "gini": "trees.impurity",
    "load_dataset": "data.catalogue",
    "make_dataset": "data.choosing",
    "misclassification": "trees.impurity",
    "read_table": "data.reading",
    "render": "site",
}
__all__ = [*_MODULE_OF, "textbook"]


def __getattr__(name: str) -> Any:
    if name == "textbook":
        return import_module("explorer.textbook")
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(import_module(f"explorer.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
