"""A gradient booster's loss by round, and what to say when it runs away."""

from explorer.data.dataset import Dataset
from explorer.fitted.boosting import diverged, losses
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.scoring import loss_name
from explorer.fitted.tree import Errors
from explorer.formats import number
from explorer.markup import bold
from explorer.trees.arrays import Floats
from explorer.views import cache


def loss_curves(fit: FittedEnsemble) -> Errors:
    """The training and test loss after 0, 1, 2, … rounds."""

    def measured() -> Errors:
        train, test = fit.data.train, fit.data.test
        return Errors(losses(fit, train), losses(fit, test) if len(test) else None)

    return cache.about(fit.data, (fit.spec, "losses"), measured)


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
