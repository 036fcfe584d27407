"""What the Boosting page says."""

import math

from explorer.data.dataset import Dataset
from explorer.fitted.arithmetic import operands
from explorer.fitted.boosting import Round, diverged, scored_classes
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.scoring import error_text, loss_name
from explorer.fitted.tree import Errors
from explorer.formats import count, exact, number, percent
from explorer.markup import accent, bold, capital, plain, table
from explorer.topics.boosting.old_studies import Reweighting, Run
from explorer.trees.arrays import Floats
from explorer.trees.questions import question_at
from explorer.trees.tree import ROOT

AT_CHANCE = (
    "The first tree does not beat chance, so there is nothing to boost. "
    "Raise the depth to see if a deeper tree does."
)


def score_name(fit: FittedEnsemble, score: int) -> str:
    """Plain text: what a booster's trees add to."""
    if fit.data.is_regression:
        return str(fit.data.y.name)
    labels = scored_classes(fit)
    return f"{'log-odds' if len(labels) == 1 else 'score'} of {fit.data.classes[labels[score]]}"


def describe_equal_weights(data: Dataset) -> tuple[str, str]:
    rows = len(data.train)
    return (
        f"All {count(rows, data.noun)} start with the same weight, 1/{rows:,}.",
        f"Press Next to fit the first weak tree. One with a single split is a {bold('stump')}.",
    )


def describe_reweighting(step: Reweighting) -> tuple[str, str]:
    fit, member = step.fit, step.member
    who = f"Tree {step.number}"
    if len(member.tree.splits) == 1:
        who = member.wording.question(question_at(member.tree, ROOT))
    together = _standing(fit.data, fit.errors, step.number)
    if not step.error:
        return _describe_perfect(step, accent(who), together)
    wrong = count(int(step.wrong[fit.data.train].sum()), fit.data.noun)
    stopped = step.number == fit.rounds < fit.model.n_estimators
    then = "The next tree does not beat chance, so it stops." if stopped else together
    (power,) = operands([step.vote], math.exp(step.vote), math.exp)
    return (
        f"{accent(who)} gets {wrong} wrong, with weight ε = {bold(number(step.error))}. "
        f"Its vote is {_vote_sum(step)} = {bold(number(step.vote))}.",
        f"Each wrong row's weight is multiplied by e<sup>{power}</sup> = "
        f"{bold(number(math.exp(step.vote)))}. {then}",
    )


def _describe_perfect(step: Reweighting, who: str, together: str) -> tuple[str, str]:
    first = (
        f"On its own, {who} makes no mistake on the training rows, so AdaBoost stops. "
        "Its vote would be infinite, and is set to 1."
    )
    if not step.fit.errors.train[step.number]:
        return first, together
    earlier = number(step.fit.model.estimator_weights_[: step.number - 1].sum())
    return first, f"The earlier votes, {bold(earlier)} in all, overrule it on some rows. {together}"


def _vote_sum(step: Reweighting) -> str:
    rate, classes = step.fit.model.learning_rate, len(step.fit.model.classes_)

    def formula(right: float, wrong: float) -> float:
        return rate * math.log(right / wrong * (classes - 1))

    right, wrong = operands([1 - step.error, step.error], step.vote, formula)
    odds = f"ln({right} / {wrong})" + (f" + ln {classes - 1}" if classes > 2 else "")
    if rate == 1:
        return odds
    return f"{exact(rate)} × {f'({odds})' if classes > 2 else odds}"


def _standing(data: Dataset, errors: Errors, rounds: int) -> str:
    test = "" if errors.test is None else f", test {bold(error_text(data, errors.test[rounds]))}"
    return f"Training error is now {bold(error_text(data, errors.train[rounds]))}{test}."


def describe_start(fit: FittedEnsemble, score: int) -> tuple[str, str]:
    data, start = fit.data, bold(number(fit.model.initial_scores()[score]))
    if data.is_regression:
        first = f"Boosting starts by predicting the mean, F = {start}, for every {data.noun}."
        return (
            first,
            f"What is left over, y − F, is the {bold('residual')}. Press Next to fit a tree to it.",
        )
    return (
        f"The {plain(score_name(fit, score))} starts at {start}, from its share of the rows.",
        f"A {bold('residual')} is y − p, where y is 1 for that class and p its probability so far.",
    )


def describe_round(step: Round, losses: Errors, node: int) -> tuple[str, str]:
    fit, data, tree = step.fit, step.fit.data, step.member.tree
    rate, penalty = fit.model.learning_rate, fit.model.l2_regularization
    changes = [
        f"{kind} {number(curve[step.number - 1])} → {bold(number(curve[step.number]))}"
        for kind, curve in zip(("training", "test"), losses, strict=True)
        if curve is not None
    ]
    target = "the fit" if data.is_regression else f"the {plain(score_name(fit, step.score))}"
    gradient, hessian, value = step.leaf(node)
    top, bottom = operands([-gradient, hessian], value, lambda g, h: g / (h + penalty) if h else 0)
    bottom = f"{hessian:,.0f}" if data.is_regression else bottom
    kind = "node" if tree.children(node) else "leaf"
    return (
        f"Round {step.number} fits a tree to the residuals, and adds {exact(rate)} × it to "
        f"{target}. {capital(loss_name(data))}: {', '.join(changes)}.",
        describe_divergence(data, losses.train, step.number)
        or f"{accent(f'This {kind}')} holds {count(tree.rows[node], data.noun)}. Its value is "
        f"−G / (H + λ) = {top} / ({bottom} + {exact(penalty)}) = {bold(number(value))}, where −G "
        f"sums their residuals and H {'counts them' if data.is_regression else 'their hessians'}.",
    )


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


def describe_rates(data: Dataset, runs: list[Run], chosen: Run) -> tuple[str, str]:
    best, last = chosen.best_round, len(chosen.validation) - 1
    lowest = bold(number(chosen.validation[best]))
    after = f"and is back up to {number(chosen.validation[-1])} by round {last}"
    if number(chosen.validation[-1]) == number(chosen.validation[best]):
        after = "the last, so more rounds might help" if best == last else "and ends no higher"
    if diverged(chosen.training)[-1]:
        after = f"and then {bold('diverges')}, to {number(chosen.validation[-1])} by round {last}"
    winner = min(runs, key=lambda run: run.validation.min())
    choice = f"rate {bold(exact(winner.rate))} and {bold(count(winner.best_round, 'round'))}"
    return (
        f"At {accent(f'rate {exact(chosen.rate)}')} the {loss_name(data, 'validation')} is lowest, "
        f"{lowest}, at round {bold(best)}, {after}.",
        f"Validation rows are a fifth of the training rows, set aside. They choose "
        f"{choice if winner.best_round else 'no trees at all, since no rate beats the start'}.",
    )


def rate_table(runs: list[Run], chosen: Run) -> str:
    def row(run: Run) -> list[str]:
        write = accent if run is chosen else plain
        scores = [run.validation] + ([] if run.test is None else [run.test])
        cells = [exact(run.rate), run.best_round, *(number(s[run.best_round]) for s in scores)]
        return [*map(write, cells)]

    head = ["Rate", "Best round", "Validation", "Test"][: len(row(chosen))]
    return table(head, map(row, runs))


def describe_dependence(
    name: str, spans: dict[str, float], joint: float | None, rows: int
) -> tuple[str, str]:
    """`spans` says how far each feature moves the score called `name`."""
    moves = " and ".join(f"{bold(number(span))} along {accent(f)}" for f, span in spans.items())
    over = count(rows, "training row")
    first = f"Averaged over {over}, the predicted {plain(name)} moves by {moves}."
    if joint is None:
        return first, "With only one feature, its partial dependence is the model itself."
    if not joint:
        return (
            first,
            "The map is just the sum of the two curves: in this model they do not interact.",
        )
    return first, (
        f"The two curves added up miss {bold(percent(joint))} of the map's variance. "
        f"That part is the features' {bold('interaction')}."
    )
