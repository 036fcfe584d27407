"""Python scripts that rebuild the Histogram page's numbers."""

from textwrap import indent

from explorer.data.dataset import Dataset
from explorer.fitted.scripts import construction, fitting_script
from explorer.topics.histogram.old_studies_binning import Binning
from explorer.topics.histogram.old_studies_levels import Encodings
from explorer.topics.histogram.old_studies_orders import ORDERS, Growth
from explorer.topics.histogram.old_studies_timing import contenders

TAB = "    "


def bins_script(study: Binning, bins: int) -> str:
    fit = study.first.fit
    loop = [
        construction(fit.spec, max_bins="bins"),
        f"tree = model.fit(X, y).estimators_[{study.first.score}]",
        'print(bins, "bins gain", tree.tree_.nodes["gain"][0])',
        "print(explorer.export_text(tree))",
    ]
    body = [f"for bins in [None, {bins}]:  # None tries every cut", indent("\n".join(loop), TAB)]
    return fitting_script(fit.data, (fit.spec.features[study.cuts.feature],), [], body, TAB)


def levels_script(study: Encodings, splits: int) -> str:
    fit, name = study.native.fit, study.name
    gaps = bool(fit.data.X[name].isna().any())
    loop = [
        construction(fit.spec, max_leaf_nodes="leaves"),
        f"tree = model.fit(columns, y).estimators_[{study.native.score}]",
        'print("gain", tree.tree_.nodes["gain"][tree.tree_.splits].sum())',
        "print(explorer.export_text(tree))",
    ]
    body = [
        f"one_hot = pd.get_dummies(X, columns=features, dummy_na={gaps}, dtype=int)",
        f"for columns, leaves in [(one_hot, {max(splits, 1) + 1}), (X, 2)]:",
        indent("\n".join(loop), TAB),
    ]
    return fitting_script(fit.data, (name,), ["import pandas as pd"], body)


def orders_script(growth: Growth, splits: int) -> str:
    data, spec = growth.fit.data, growth.fit.spec.but(max_leaf_nodes=max(splits, 1) + 1)
    metric, method = "log_loss", "predict_proba"
    if data.is_regression:
        metric, method = "root_mean_squared_error", "predict"
    loop = [
        construction(spec, growth="growth"),
        f'print(growth, "training loss", {metric}(y, model.fit(X, y).{method}(X)))',
    ]
    body = [f"for growth in {list(ORDERS)}:", indent("\n".join(loop), TAB)]
    return fitting_script(data, spec.features, [f"from sklearn.metrics import {metric}"], body, TAB)


def timing_script(data: Dataset) -> str:
    specs = {title.split()[0].lower(): spec for title, spec in contenders(data).items()}
    loop = [
        "model.fit(X[:50], y[:50])  # so that compiling is not timed",
        "start = time.perf_counter()",
        "model.fit(X, y)",
        'print(model, time.perf_counter() - start, "seconds")',
    ]
    body = [
        *(construction(spec, name) for name, spec in specs.items()),
        f"for model in [{', '.join(specs)}]:",
        indent("\n".join(loop), TAB),
    ]
    return fitting_script(data, tuple(data.X), ["import time"], body, TAB)
