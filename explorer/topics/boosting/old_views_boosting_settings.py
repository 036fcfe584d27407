"""The Boosting page's sidebar."""

from explorer.data.dataset import Dataset
from explorer.ensembles.adaboost import AdaBoostClassifier
from explorer.ensembles.boosting import BoostingClassifier, BoostingRegressor
from explorer.fitted.boosting import scored_classes
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble
from explorer.topics.boosting.old_studies import RATES
from explorer.ui import widgets
from explorer.ui.controls import Sidebar

ROUNDS, ROUNDS_AT_EACH_RATE, DEEPEST = 100, 300, 6
SHARES, PENALTIES, LEAST_GAINS = (
    (0.25, 0.5, 0.75, 1),
    (0, 1, 3, 10, 30, 100),
    (0, 0.1, 1, 10, 100, 1e3, 1e4),
)


def trees_a_round(data: Dataset, lesson: str) -> int:
    """How much work a lesson is, beside a hundred trees."""
    each = len(data.classes) if len(data.classes) > 2 and lesson != "adaboost" else 1
    return each * (len(RATES) if lesson == "rates" else 1)


def chosen(sidebar: Sidebar, data: Dataset, features: tuple[str, ...], lesson: str) -> EnsembleSpec:
    adaboost = lesson == "adaboost"
    with sidebar.main:
        tip = "The share of each tree's step that is taken (`learning_rate`)."
        rate = widgets.stops(
            "Learning rate", "rate", sorted(RATES), 1 if adaboost else 0.3, help=tip
        )
        tip, usual = "Of each tree (`max_depth`). Depth 1 is a stump.", 1 if adaboost else 2
        depth = widgets.slider("Depth", "depth", 1, DEEPEST, usual, help=tip, resets=["node"])
    shared = {"n_estimators": ROUNDS, "learning_rate": rate, "max_depth": depth}
    if adaboost:
        return EnsembleSpec.of(AdaBoostClassifier, features, **shared)
    with sidebar.more:
        tip = "Each round draws this share of the training rows (`subsample`)."
        share = widgets.stops("Share of rows a round", "subsample", SHARES, 1, help=tip)
        tip, usual = (
            "Pulls leaf values towards 0 (`l2_regularization`).",
            int(not data.is_regression),
        )
        penalty = widgets.stops("L2 penalty λ", "l2", PENALTIES, usual, help=tip)
        tip = "A split that gains less is not made (`min_split_gain`; XGBoost's `gamma`)."
        least = widgets.stops("Least gain γ", "gain", LEAST_GAINS, 0, help=tip)
    return EnsembleSpec.of(
        BoostingRegressor if data.is_regression else BoostingClassifier,
        features,
        **shared | ({"n_estimators": ROUNDS_AT_EACH_RATE} if lesson == "rates" else {}),
        subsample=share,
        l2_regularization=penalty,
        min_split_gain=least,
        random_state=sidebar.choice.seed,
    )


def chosen_score(sidebar: Sidebar, fit: FittedEnsemble) -> int:
    """With more than two classes, each has its own score and its own trees."""
    if len(fit.model.initial_scores()) == 1:
        return 0
    labels = scored_classes(fit)
    titles = {str(label): str(fit.data.classes[label]) for label in labels}
    with sidebar.main:
        tip = "Each round grows one tree for every class."
        label = widgets.select("Class", "class", titles, str(labels[0]), help=tip, resets=["node"])
    return labels.index(int(label))
