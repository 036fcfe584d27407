"""To be folded into its lessons."""

from textwrap import indent

from explorer.data.dataset import Dataset
from explorer.fitted.scripts import fitting_script
from explorer.fitted.tree import FittedTree, TreeSpec
from explorer.formats import call
from explorer.topics.partitions.old_studies_rotation import MOST_DIRECTIONS


def lineup_script(data: Dataset, fits: list[FittedTree], depth: int, seed: int) -> str:
    """Trees on resamples, or by two criteria."""
    spec, rows = fits[0].spec, "X, y"
    size = {"max_depth": depth} if depth else {"min_samples_split": len(data.train) + 1}
    parameters = spec.parameters() | size | {"growth": None}
    if fits[0].data.key == data.key:
        del parameters["criterion"]
        loop, code = ['for criterion in ["gini", "entropy"]:'], ["criterion=criterion"]
    else:
        draw = f"    rows = np.random.default_rng([{seed}, i]).choice(len(y), len(y))"
        loop, code, rows = [f"for i in range({len(fits)}):", draw], [], "X.iloc[rows], y.iloc[rows]"
    model = call(f"model = explorer.{spec.algorithm.estimator.__name__}", *code, **parameters)
    body = [*loop, indent(f"{model}\nprint(explorer.export_text(model.fit({rows})))", "    ")]
    return fitting_script(data, spec.features, ["import numpy as np"], body, scoring="    ")


def basis_script(data: Dataset, spec: TreeSpec, key: str | int) -> str:
    """A tree on features turned by `key` degrees, or on "pca" or "lda" features."""
    imports = [
        "from sklearn.impute import SimpleImputer",
        "from sklearn.pipeline import make_pipeline",
    ]
    if key == "pca":
        imports.insert(0, "from sklearn.decomposition import PCA")
        axes = (
            f'PCA({min(len(data.train), len(spec.features), MOST_DIRECTIONS)}, svd_solver="full")'
        )
    elif key == "lda":
        imports.insert(0, "from sklearn.discriminant_analysis import LinearDiscriminantAnalysis")
        axes = "LinearDiscriminantAnalysis()"
    else:
        imports = [
            "import numpy as np",
            *imports,
            "from sklearn.preprocessing import FunctionTransformer",
        ]
        axes = "FunctionTransformer(lambda X: X @ [[cos, sin], [-sin, cos]])"
    imports.append("from sklearn.preprocessing import StandardScaler")
    tree = call(f"tree = explorer.{spec.algorithm.estimator.__name__}", **spec.parameters())
    turn = (
        [f"cos, sin = np.cos(np.radians({key})), np.sin(np.radians({key}))"]
        if isinstance(key, int)
        else []
    )
    body = [
        *turn,
        f"axes = {axes}",
        tree,
        "model = make_pipeline(StandardScaler(), SimpleImputer(), axes, tree).fit(X, y)",
        'print(tree.get_n_leaves(), "leaves, depth", tree.get_depth())',
    ]
    return fitting_script(data, spec.features, imports, body)
