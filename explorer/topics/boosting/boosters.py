"""The controls that set up a booster, and that choose which of its scores is shown."""

from explorer.data.dataset import Dataset
from explorer.ensembles.boosting import BoostingClassifier, BoostingRegressor
from explorer.fitted.boosting import scored_classes
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, affordable_rows
from explorer.views import settings
from explorer.views.visit import Visit

ROUNDS = 100
RATES = (1.0, 0.3, 0.1, 0.03)
SHARES = (0.25, 0.5, 0.75, 1.0)
PENALTIES = (0.0, 1.0, 3.0, 10.0, 30.0, 100.0)
LEAST_GAINS = (0.0, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4)


def affordable_data(visit: Visit, fits: int = 1) -> Dataset:
    """The visit's data, sampled if this many gradient boosters would be slow on all of it."""
    classes = len(visit.data.classes)
    trees_a_round = classes if classes > 2 else 1
    return settings.sample(visit, affordable_rows(visit.data, fits * trees_a_round))


def common_parameters(visit: Visit, usual_rate: float, usual_depth: int) -> dict[str, float]:
    """The parameters that both AdaBoost and gradient boosting take, as the sidebar sets them."""
    tip = "The share of each tree's step that is taken (`learning_rate`)."
    rate = visit.sidebar.stops("Learning rate", "rate", sorted(RATES), usual_rate, help=tip)
    tip = "Of each tree (`max_depth`). Depth 1 is a stump."
    depth = visit.sidebar.slider("Depth", "depth", range(1, 7), usual_depth, ["node"], help=tip)
    return {"n_estimators": ROUNDS, "learning_rate": rate, "max_depth": depth}


def chosen_booster(visit: Visit, features: tuple[str, ...]) -> EnsembleSpec:
    """The gradient booster that the sidebar sets."""
    is_regression = visit.data.is_regression
    tip = "Each round draws this share of the training rows (`subsample`)."
    share = visit.more.stops("Share of rows a round", "subsample", SHARES, 1, help=tip)
    tip = "Pulls leaf values towards 0 (`l2_regularization`)."
    penalty = visit.more.stops("L2 penalty λ", "l2", PENALTIES, 0 if is_regression else 1, help=tip)
    tip = "A split that gains less is not made (`min_split_gain`; XGBoost's `gamma`)."
    least_gain = visit.more.stops("Least gain γ", "gain", LEAST_GAINS, 0, help=tip)
    return EnsembleSpec.of(
        BoostingRegressor if is_regression else BoostingClassifier,
        features,
        **common_parameters(visit, usual_rate=0.3, usual_depth=2),
        subsample=share,
        l2_regularization=penalty,
        min_split_gain=least_gain,
        random_state=visit.choice.seed,
    )


def chosen_score(visit: Visit, fit: FittedEnsemble) -> int:
    """Which score is shown. With more than two classes, each has its own, and its own trees."""
    if len(fit.model.initial_scores()) == 1:
        return 0
    labels = scored_classes(fit)
    titles = {str(label): str(fit.data.classes[label]) for label in labels}
    tip = "Each round grows one tree for every class."
    label = visit.sidebar.select("Class", "class", titles, str(labels[0]), ["node"], help=tip)
    return labels.index(int(label))


def score_name(fit: FittedEnsemble, score: int) -> str:
    """The name, in plain text, of the score that a booster's trees add to."""
    if fit.data.is_regression:
        return str(fit.data.y.name)
    labels = scored_classes(fit)
    return f"{'log-odds' if len(labels) == 1 else 'score'} of {fit.data.classes[labels[score]]}"
