"""What the Forest page says."""

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.ensemble import FittedEnsemble
from explorer.fitted.scoring import error_name, error_text, verdict_between
from explorer.fitted.tree import FittedTree
from explorer.formats import count, number, ordinal, percent
from explorer.markup import accent, bold, plain
from explorer.topics.forest.old_studies_forests import RECIPES, Sweep
from explorer.topics.forest.old_studies_importance import Importances
from explorer.trees.arrays import Floats, Integers
from explorer.trees.impurity import TIE


def describe_tree(
    fit: FittedEnsemble, trees: int, drawn: Integers, out_of_bag: Floats, lone: FittedTree
) -> tuple[str, str]:
    """`drawn` is the newest tree's bootstrap, and `lone` one tree on all the training rows."""
    data, rows = fit.data, len(fit.data.train)
    missed = rows - int(np.count_nonzero(drawn))
    first = (
        f"{accent(f'Tree {trees}')} drew from the {count(rows, data.noun)} with replacement, and "
        f"missed {missed:,} ({percent(missed / rows)}): those are {bold('out of bag')}."
    )
    if fit.model.voting == "oob":
        first += _vote(fit, fit.model.estimator_weights_[trees - 1], missed)
    kind, errors = fit.errors.judged
    _, single = lone.errors.judged
    bag = (
        ""
        if np.isnan(out_of_bag[trees])
        else f" ({error_text(data, out_of_bag[trees])} out of bag)"
    )
    verdict = verdict_between(data, "the forest", errors[trees], single[-1])
    if not len(data.test):  # a full tree has memorised its rows
        verdict = "only test rows could compare the two"
    return first, (
        f"With {count(trees, 'tree')} the {error_name(data, kind)} is "
        f"{bold(error_text(data, errors[trees]))}{bag}, against "
        f"{bold(error_text(data, single[-1]))} for one tree on all the rows: {verdict}."
    )


def _vote(fit: FittedEnsemble, vote: float, missed: int) -> str:
    if not missed:
        return f" With none to judge it by, its vote is that of a guess, {number(vote)}."
    if fit.data.is_regression:
        return f" Its error on them earns it {number(vote)} of a full vote."
    if vote <= 1 / len(fit.model.classes_):
        return f" It does not beat chance on them, so it has the least vote, {number(vote)}."
    return f" Its accuracy on them, {number(vote)}, is its vote."


def describe_no_trees(data: Dataset) -> tuple[str, str]:
    return (
        f"No trees yet. Each will see a {bold('bootstrap')}: {count(len(data.train), data.noun)} "
        "drawn at random from these, some more than once.",
        "Press Next to grow the first.",
    )


def describe_vote(fit: FittedEnsemble, row: int, votes: Floats, outcome: Floats) -> str:
    """Plain text. `votes` has each tree's outcome for the row, and `outcome` is the forest's."""
    data = fit.data
    if data.is_regression:
        mean = "mean" if fit.model.voting == "equal" else "weighted mean"
        return f"{mean} {number(outcome[0])}, truth {number(data.target[row])}"
    winner, truth = int(outcome.argmax()), int(data.target[row])
    name, ballots = data.classes[winner], np.bincount(votes.argmax(axis=1), minlength=len(outcome))
    right = "rightly" if winner == truth else f"but it is {data.classes[truth]}"
    if np.count_nonzero(outcome >= outcome[winner] - TIE) > 1:
        return f"a tie, which goes to {name}, {right}"
    if np.count_nonzero(ballots >= ballots[winner]) > 1:  # votes are weighted, or leaves are mixed
        return f"{name} wins the average with {ballots[winner]} of {len(votes)}, {right}"
    return f"{ballots[winner]} of {len(votes)} say {name}, {right}"


def describe_balance(data: Dataset, sweep: Sweep, recipe: str, step: int) -> tuple[str, str]:
    balances, drawn, most = sweep.balances[recipe], sweep.sizes[step], sweep.sizes[-1]
    alone, correlation, together = balances[step]
    bagging = drawn == most and RECIPES[recipe].voting == "equal"
    given = f"{drawn} of {most} features a {recipe}" + (" (bagging)" if bagging else "")
    errors = [balance.together for balance in balances]
    best = sweep.sizes[int(np.argmin(errors))]
    shown = {error_text(data, error) for error in errors}
    if len(shown) == 1:
        moral = "Here the number makes no difference to the forest"
    elif error_text(data, errors[-1]) == error_text(data, min(errors)):
        moral = "None of these smaller numbers beats using every feature"
    else:
        moral = (
            f"Of these numbers, {best} does best: {bold(error_text(data, min(errors)))}, "
            f"against {error_text(data, errors[-1])} with all"
        )
    return (
        f"With {accent(given)}, one tree's {error_name(data)} is {bold(error_text(data, alone))}, "
        f"two trees' misses have correlation {bold(number(correlation, 2))}, "
        f"and the forest's error is {bold(error_text(data, together))}.",
        f"A forest wants trees that are each right, yet wrong in different places. {moral}.",
    )


def describe_importances(
    data: Dataset, before: Importances, after: Importances, kind: str
) -> tuple[str, str]:
    """`after` has the added column last, if `kind` adds one."""
    best = int(before.impurity.argmax())
    name = before.names[best]
    if not before.impurity.any():
        return "No split gains anything here, so no feature is important.", ""
    if kind == "none":
        top = int(before.permutation.argmax())
        agreed = "also puts it first" if top == best else f"puts {bold(before.names[top])} first"
        if before.permutation[top] <= 0:
            agreed = "finds none that helps"
        return (
            f"Splits on {bold(name)} earn {bold(percent(before.impurity[best]))} of all the gain.",
            f"Shuffling a feature, to see how much worse the trees get, {agreed}. "
            "Add a column to test the two measures.",
        )
    if kind == "copy":
        return (
            f"A {accent('copy')} adds no information. It takes "
            f"{bold(percent(after.impurity[-1]))} of the gain, and {plain(name)} goes from "
            f"{percent(before.impurity[best])} to {bold(percent(after.impurity[best]))}.",
            f"Shuffling {plain(name)} cost {rise_text(data, before.permutation[best])}, and now "
            f"costs {bold(rise_figure(data, after.permutation[best]))}. "
            f"Shuffling the copy costs {rise_figure(data, after.permutation[-1])}.",
        )
    by_gain, by_shuffling = (_place(values) for values in (after.impurity, after.permutation))
    features = len(after.names)
    place = f"{ordinal(by_gain)} of {features}"
    if by_gain < features:
        place += f", above {count(features - by_gain, 'feature')} of the data's own"
    return (
        f"The {accent(after.names[-1])} is pure chance, and takes "
        f"{bold(percent(after.impurity[-1]))} of the gain: {place}.",
        f"Shuffling it on rows that a tree never saw costs "
        f"{bold(rise_text(data, after.permutation[-1]))}, which puts it {ordinal(by_shuffling)}. "
        f"Shuffling {plain(name)} costs {rise_figure(data, after.permutation[best])}.",
    )


def rise_text(data: Dataset, rise: float) -> str:
    """A change in mean squared error, or in the share misclassified."""
    return rise_figure(data, rise) + (
        " in mean squared error" if data.is_regression else " percentage points"
    )


def rise_figure(data: Dataset, rise: float) -> str:
    return number(rise if data.is_regression else 100 * rise, 2)


def _place(values: Floats) -> int:
    """Of the last value, from the largest down. A tie counts against it."""
    return int(np.count_nonzero(values >= values[-1]))
