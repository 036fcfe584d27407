"""What the Pruning page says."""

from explorer.data.dataset import Dataset
from explorer.fitted.arithmetic import operands
from explorer.fitted.penalties import Penalty
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.tree import FittedTree
from explorer.fitted.validation import Validation, rare_classes
from explorer.formats import count, listing, number, percent
from explorer.markup import accent, bold, plain, quiet, table
from explorer.topics.pruning.old_studies import PruningStep
from explorer.topics.pruning.old_studies_methods import Result, result_of
from explorer.topics.pruning.old_studies_stopping import DEPTHS, LEAF_SIZES, Cell, Grid
from explorer.trees.questions import question_at
from explorer.trees.tree import Tree


def leaves(tree: Tree) -> str:
    return count(len(tree.leaves), "leaf", "leaves")


def alpha_text(penalty: Penalty, alpha: float) -> str:
    name = next((f" ({name})" for name, value in penalty.criteria.items() if value == alpha), "")
    return f"α = {alpha:.4g}{name}"


def describe_step(step: PruningStep) -> tuple[str, str]:
    penalty, tree, place = step.penalty, step.tree, step.next_cut
    if step.number < step.last and place is not None:
        cut = f"prune at {accent(_branch(step, place))}"
        if step.number == 0:
            full = f"The full tree has {bold(leaves(tree))}, with {scores(penalty.fit, tree)}."
            return full, f"First, {cut}: {_change(step, place)}"
        why = "lowers L′ most" if step.greedy else "adds the least loss for each leaf saved"
        options = count(len(tree.splits), "branch", "branches")
        return f"Next, {cut}. Of {options}, that one {why}.", _change(step, place)
    size, total = len(tree.leaves) - 1, penalty.of(tree, step.alpha)
    loss, price = operands([penalty.of(tree), step.alpha], total, lambda a, b: a + b * size)
    first = (
        f"At {alpha_text(penalty, step.alpha)}, {'greedy' if step.greedy else 'exact'} pruning "
        f"keeps {accent(leaves(tree))} of {len(penalty.fit.tree.leaves):,}: "
        f"L′ = L + α|T| = {loss} + {price} × {size} = {bold(number(total))}."
    )
    if shortfall := penalty.greedy_shortfall(step.alpha):
        greedy, exact = (leaves(penalty.chosen(step.alpha, greedy)) for greedy in (True, False))
        return first, (
            f"Greedy search ends {bold('worse')} here: its {greedy} against the exact {exact}, "
            f"with L′ higher by {number(shortfall)}."
        )
    if place is None:
        return first, "No split is left to cut."
    return (
        first,
        f"No cut would lower it. The closest is {plain(_branch(step, place))}: "
        f"{_change(step, place)}",
    )


def _branch(step: PruningStep, place: int) -> str:
    return step.penalty.fit.wording.question(question_at(step.tree, step.tree.splits[place]))


def _change(step: PruningStep, place: int) -> str:
    rise, saved = (values[place] for values in step.options)
    change = rise - step.alpha * saved
    lost, price = operands([rise, step.alpha], change, lambda a, b: a - b * saved)
    fewer = count(saved, "leaf", "leaves")
    return f"ΔL′ = {lost} more loss − {price} × {fewer} = {bold(number(change))}"


def rare_class_notice(data: Dataset, folds: int) -> str:
    if rare := rare_classes(data, folds):
        return f" Too few rows of {listing(rare)} for one in each fold, so the folds ignore class."
    return ""


def score_text(study: Validation, score: float) -> str:
    return (
        number(score) if study.log_loss or study.penalty.fit.data.is_regression else percent(score)
    )


def score_name(study: Validation) -> str:
    if study.penalty.fit.data.is_regression:
        return "mean squared error"
    return "log-loss" if study.log_loss else "error"


def describe_validation(study: Validation, place: int) -> tuple[str, str]:
    here, shown = score_text(study, study.mean[place]), accent(leaves(study.tree(place)))
    second = f"The tree on screen has {shown}. At its α, the held-out score is {here}."
    return _best_sizes(study), second


def describe_reduced_error(study: Validation, tree: Tree, finished: bool) -> tuple[str, str]:
    fit, held = study.folds[0].fit, study.folds[0].held
    error = bold(error_text(fit.data, fit.error_of(tree, held)))
    return _best_sizes(study), (
        f"Reduced-error pruning of the hold-out's own tree {'keeps' if finished else 'is at'} "
        f"{accent(leaves(tree))}, with held-out {error_name(fit.data)} {error}."
    )


def _best_sizes(study: Validation) -> str:
    best, simple = study.minimum, study.one_standard_error
    score, error = (
        score_text(study, values[best]) for values in (study.mean, study.standard_error)
    )
    return (
        f"Held-out {score_name(study)} is least at {bold(leaves(study.tree(best)))}: "
        f"{score} ± {error}. The smallest tree within one standard error (SE) "
        f"has {bold(f'{study.leaves[simple]:,}')}."
    )


def scores(fit: FittedTree, tree: Tree) -> str:
    """Its training and test error, in words."""
    result = result_of(fit, tree)
    test = (
        ""
        if result.test is None
        else f" and {bold(error_text(fit.data, result.test))} on test rows"
    )
    return (
        f"{error_name(fit.data)} {bold(error_text(fit.data, result.train))} on training rows{test}"
    )


def describe_by_hand(penalty: Penalty, tree: Tree) -> tuple[str, str]:
    first = f"Your tree has {accent(leaves(tree))}, with {scores(penalty.fit, tree)}."
    if len(tree.splits) == len(penalty.fit.tree.splits):
        return first, "Click a split to cut its branch, and click it again to restore it."
    path, mine = penalty.path, penalty.of(tree)
    step = int((path.leaves > len(tree.leaves)).sum())
    rival = path.after(step)
    if penalty.of(rival) < mine * (1 - 1e-9):
        return first, (
            f"Its loss L is {number(mine)}. Weakest-link pruning does better: "
            f"{number(penalty.of(rival))} with {leaves(rival)}."
        )
    return first, f"Its loss L is {number(mine)}. No weakest-link tree this small has less."


def describe_cell(grid: Grid, cell: Cell, fit: FittedTree) -> tuple[str, str]:
    def error(at: Cell) -> str:
        return bold(error_text(fit.data, grid.errors[at] ** (0.5 if fit.data.is_regression else 1)))

    def limits(at: Cell) -> str:
        size = count(LEAF_SIZES[at.leaf_size], "row")
        title = grid.algorithms[at.criterion].title
        return f"{title}, depth {DEPTHS[at.depth]}, at least {size} a leaf"

    first = f"{accent(limits(cell))}: {leaves(fit.tree)}, "
    first += f"with cross-validated {error_name(fit.data)} {error(cell)}."
    if cell == grid.best:
        return first, "No cell does better. Click another to see its tree."
    return first, f"The best cell has {error(grid.best)}: {limits(grid.best)}."


def describe_least_gain(
    fit: FittedTree, least: float, stopped: Tree, pruned: Tree
) -> tuple[str, str]:
    first = f"Asking for a weighted gain of {least:g} stops at {accent(leaves(stopped))}, "
    first += f"with {scores(fit, stopped)}."
    if set(stopped.leaves) == set(pruned.leaves):
        return first, "Growing fully and then pruning at the same price gives the very same tree."
    return (
        first,
        f"Growing fully, then pruning at that price, keeps {bold(leaves(pruned))}, "
        f"with {scores(fit, pruned)}.",
    )


def methods_table(fit: FittedTree, results: dict[str, Result]) -> str:
    rows = [
        [
            plain(name),
            f"{result.leaves:,}",
            *(quiet("–") if e is None else error_text(fit.data, e) for e in result[1:]),
        ]
        for name, result in results.items()
    ]
    caution = (
        "No method looks at the test rows. An error used to choose a tree is too hopeful. "
        "That goes for these validation errors, and for a test error once you have steered by it."
    )
    caution += " Errors are root mean squared." if fit.data.is_regression else ""
    head = ["Method", "Leaves", "Training error", "Validation error", "Test error"]
    return table(head, rows) + quiet(caution)
