"""The controls that set up a booster, its loss by round, and what to say when that runs away."""

from functools import partial

from explorer.data.dataset import Dataset
from explorer.fitted.boosting import diverged, losses, scored_classes
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble, booster
from explorer.fitted.scoring import loss_name
from explorer.fitted.tree import Errors
from explorer.formats import number
from explorer.markup import bold
from explorer.trees.arrays import Floats
from explorer.views import cache
from explorer.views.visit import Visit

ROUNDS = 100
RATES = (1.0, 0.3, 0.1, 0.03)
SHARES = (0.25, 0.5, 0.75, 1.0)
PENALTIES = (0.0, 1.0, 3.0, 10.0, 30.0, 100.0)
LEAST_GAINS = (0.0, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4)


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
    spec = booster(visit.data, features, **common_parameters(visit, usual_rate=0.3, usual_depth=2))
    limits = {"subsample": share, "l2_regularization": penalty, "min_split_gain": least_gain}
    return spec.but(**limits, random_state=visit.choice.seed)


def score_name(fit: FittedEnsemble, score: int) -> str:
    """The name, in plain text, of the score that a booster's trees add to."""
    if fit.data.is_regression:
        return str(fit.data.y.name)
    labels = scored_classes(fit)
    return f"{'log-odds' if len(labels) == 1 else 'score'} of {fit.data.classes[labels[score]]}"


def loss_curves(fit: FittedEnsemble) -> Errors:
    """The training and test loss after 0, 1, 2, … rounds."""
    key = fit.spec, "losses"
    return cache.about(fit.data, key, lambda: Errors.of(fit.data, partial(losses, fit)))


def describe_divergence(data: Dataset, training: Floats, round_: int) -> str:
    """What to do if the training loss has run away by this round, and otherwise nothing."""
    if not diverged(training)[round_]:
        return ""
    return (
        f"{bold('Boosting has diverged')}: its steps overshoot, and the "
        f"{loss_name(data, 'training')} has risen from {number(training[0])} to "
        f"{number(training[round_])}. Lower the rate, or raise λ."
    )


def divergence_note(training: Floats) -> str:
    """Plain text for a chart of the loss: the first round at which it has run away, if any."""
    away = diverged(training)
    return f"diverges at round {away.argmax()}" if away.any() else ""
