"""AdaBoost: each round gives more weight to the rows that the last tree got wrong."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from explorer.charts.errors import error_curves, error_key
from explorer.charts.legends import MISTAKE_KEY, class_key
from explorer.charts.partitions import member_map
from explorer.charts.surface import Surface
from explorer.data.dataset import Dataset
from explorer.ensembles.adaboost import AdaBoostClassifier, NoBetterThanChance
from explorer.fitted.arithmetic import operands
from explorer.fitted.ensemble import EnsembleSpec, FittedEnsemble
from explorer.fitted.scoring import error_text
from explorer.fitted.scripts import construction, fitting_script
from explorer.fitted.tree import Errors, FittedTree, Role
from explorer.formats import count, exact, number
from explorer.lazy import lazy
from explorer.markup import accent, bold
from explorer.topics.boosting.boosters import common_parameters
from explorer.trees.arrays import Flags, Floats
from explorer.trees.questions import question_at
from explorer.trees.tree import ROOT
from explorer.views import cache, ensemble_panels, settings, tree_panels
from explorer.views.blocks import Panel
from explorer.views.ensemble_panels import ROWS_ALONE, affordable_data, rows_alone, view_after
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, clicked_step

GRID = '"one all tree" 1fr "one all errors" 1fr / 5fr 5fr 4fr'
AT_CHANCE = (
    "The first tree does not beat chance, so there is nothing to boost. "
    "Raise the depth to see if a deeper tree does."
)


def view(visit: Visit) -> View:
    data = affordable_data(visit)
    features, plotted = settings.features(visit)
    parameters = common_parameters(visit, usual_rate=1, usual_depth=1)
    spec = EnsembleSpec.of(AdaBoostClassifier, features, **parameters)
    encoded = cache.encoded(data, features)
    row = ensemble_panels.chosen_row(visit, encoded, plotted)
    plane = ensemble_panels.surface(encoded, plotted, row)
    try:
        fit = cache.ensemble(data, spec)
    except NoBetterThanChance:
        script = fitting_script(data, features, [construction(spec), "model.fit(X, y)"])
        return View([AT_CHANCE], ROWS_ALONE, [rows_alone(visit, plane)], script)
    rounds = visit.steps("Round", fit.rounds, usual=3)
    if not rounds:
        return view_after(fit, 0, describe_start(data), ROWS_ALONE, [rows_alone(visit, plane)])
    step = AdaBoostRound(fit, rounds)
    return view_after(fit, rounds, describe_round(step), GRID, panels(visit, step, plane, row))


@dataclass(frozen=True, eq=False)
class AdaBoostRound:
    """A round of AdaBoost, counting from 1."""

    fit: FittedEnsemble
    number: int

    @property
    def error(self) -> float:
        return float(self.fit.model.estimator_errors_[self.number - 1])

    @property
    def vote(self) -> float:
        return float(self.fit.model.estimator_weights_[self.number - 1])

    @lazy
    def member(self) -> FittedTree:
        return self.fit.member(self.number - 1, Role.REWEIGHTED)

    @lazy
    def wrong(self) -> Flags:
        return self.member.tree.prediction[self.member.leaf] != self.fit.data.target

    @lazy
    def weights(self) -> Floats:
        """Each row's weight when this round's tree was fitted. A test row's is 0."""
        data, weights = self.fit.data, np.zeros(len(self.fit.data.y))
        X = data.columns(self.fit.spec.features).take(data.train)
        stages = self.fit.model.staged_weights(X, data.y_train)
        weights[data.train] = next(islice(stages, self.number - 1, None))
        return weights


def describe_start(data: Dataset) -> tuple[str, str]:
    rows = len(data.train)
    return (
        f"All {count(rows, data.noun)} start with the same weight, 1/{rows:,}.",
        f"Press Next to fit the first weak tree. One with a single split is a {bold('stump')}.",
    )


def describe_round(step: AdaBoostRound) -> tuple[str, str]:
    fit, member = step.fit, step.member
    who = f"Tree {step.number}"
    if len(member.tree.splits) == 1:
        who = member.wording.question(question_at(member.tree, ROOT))
    errors = describe_errors(fit.data, fit.errors, step.number)
    if not step.error:
        return describe_perfect(step, accent(who), errors)
    wrong = count(int(step.wrong[fit.data.train].sum()), fit.data.noun)
    stopped = step.number == fit.rounds < fit.model.n_estimators
    then = "The next tree does not beat chance, so it stops." if stopped else errors
    (power,) = operands([step.vote], math.exp(step.vote), math.exp)
    return (
        f"{accent(who)} gets {wrong} wrong, with weight ε = {bold(number(step.error))}. "
        f"Its vote is {vote_formula(step)} = {bold(number(step.vote))}.",
        f"Each wrong row's weight is multiplied by e<sup>{power}</sup> = "
        f"{bold(number(math.exp(step.vote)))}. {then}",
    )


def describe_perfect(step: AdaBoostRound, who: str, errors: str) -> tuple[str, str]:
    first = (
        f"On its own, {who} makes no mistake on the training rows, so AdaBoost stops. "
        "Its vote would be infinite, and is set to 1."
    )
    if not step.fit.errors.train[step.number]:
        return first, errors
    earlier = number(step.fit.model.estimator_weights_[: step.number - 1].sum())
    return first, f"The earlier votes, {bold(earlier)} in all, overrule it on some rows. {errors}"


def vote_formula(step: AdaBoostRound) -> str:
    rate, classes = step.fit.model.learning_rate, len(step.fit.model.classes_)

    def formula(right: float, wrong: float) -> float:
        return rate * math.log(right / wrong * (classes - 1))

    right, wrong = operands([1 - step.error, step.error], step.vote, formula)
    odds = f"ln({right} / {wrong})" + (f" + ln {classes - 1}" if classes > 2 else "")
    if rate == 1:
        return odds
    return f"{exact(rate)} × {f'({odds})' if classes > 2 else odds}"


def describe_errors(data: Dataset, errors: Errors, rounds: int) -> str:
    test = "" if errors.test is None else f", test {bold(error_text(data, errors.test[rounds]))}"
    return f"Training error is now {bold(error_text(data, errors.train[rounds]))}{test}."


def panels(visit: Visit, step: AdaBoostRound, plane: Surface, row: int) -> list[Panel]:
    fit, rounds, regions = step.fit, step.number, ensemble_panels.member_regions(step.member, plane)
    focus, weights = tree_panels.in_focus(visit, regions.tree), step.weights * len(fit.data.train)
    rings = plane.scatter.rings(step.wrong, weights)
    newest = member_map(regions, visit.size("one"), weights, focus, rings)
    outcomes = fit.outcomes_on(plane.grid, rounds)
    vote = plane.figure(outcomes, plane.scatter.traces(), visit.size("all"))
    note, key = ensemble_panels.slice_note(plane, row), class_key(fit.data.classes)
    weighted = ensemble_panels.member_note(plane, "size is weight")
    curves = error_curves(fit.errors, rounds, False, "rounds")
    return [
        Panel("one", f"Round {rounds}", newest, weighted, key=MISTAKE_KEY),
        Panel("all", f"The vote of {count(rounds, 'tree')}", vote, note, key=key),
        tree_panels.diagram(visit, step.member, regions.tree, focus, title="The new tree"),
        Panel("errors", "Error", curves, "", clicked_step, error_key(fit.errors)),
    ]


def needs_classes(data: Dataset) -> str:
    return "AdaBoost needs classes to predict." if data.is_regression else ""


LESSON = Lesson(
    "AdaBoost",
    view,
    Choice("moons"),
    needs_classes,
    key_settings=("data", "depth"),
    # AdaBoost wants stumps at full rate, and gradient boosting deeper trees in small steps.
    own_settings=("rate", "depth"),
)
