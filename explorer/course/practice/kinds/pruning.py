"""Questions on how much of a tree to keep."""

import math
from random import Random

import numpy as np

from explorer.course.practice.exercise import Amount, Exercise, Option, Pick, short
from explorer.course.practice.kinds.tables import cut_at, fitted, random_plan
from explorer.course.practice.pictures import Curve, Diagram, Scored
from explorer.fitted.penalties import Penalty, loss_per_row
from explorer.fitted.tree import REGRESSOR
from explorer.fitted.validation import Scheme, Validation, grow_folds
from explorer.formats import count, listing
from explorer.markup import bold
from explorer.trees.arrays import Floats
from explorer.trees.pruning import weakest_links
from explorer.trees.tree import ROOT, Tree

ROWS, FOLDS, SIZES = 80, 5, 6


def prune_or_keep(rng: Random) -> Exercise | None:
    """A question on a tree whose root is its weakest link, so no partial pruning is better."""
    plan = random_plan(rng, side=10, leaves=rng.randint(3, 4))
    sides = [rng.randrange(2) for _ in plan.centres]
    tree = plan.tree([[c] * rng.randint(4, 9) + [1 - c] * rng.randint(0, 3) for c in sides])
    wrong = np.round(loss_per_row(tree, "errors") * tree.weight[ROOT])
    cuts = weakest_links(tree, wrong)
    price = float(cuts.alphas[0])
    alpha = round(2 * price) / 2 + rng.choice([-1.5, -1, -0.5, 0, 0.5, 1, 1.5])
    if cuts.nodes[0] != ROOT or min(price, alpha) <= 0 or tree.depth > 2:
        return None
    each = [wrong[node] for node in tree.leaves_left_to_right()]
    loss, splits = sum(each), len(tree.splits)
    kept = loss + alpha * splits
    slips = {
        "Leaves counted for splits: |T| is the leaves less one.": kept + alpha,
        "That is L alone. Add α for each split.": loss,
        "That pays α once. Pay it for each split.": loss + alpha,
    }
    verdict = "They tie, so either will do" if alpha == price else "The lower L′ wins"
    decision = _decision(alpha, price)
    return Exercise(
        given="Each node shows the rows that it would get wrong as a leaf. L′ = L + α|T|, where L "
        "counts wrong rows and |T| splits.",
        task=f"At {bold(f'α = {short(alpha)}')}, what is this tree's L′, and should it be pruned "
        "to one leaf?",
        pictures=(_with_mistakes(tree, wrong),),
        parts=(Amount("L′ of the whole tree", kept, slips), decision),
        hint="L adds up the wrong rows of the leaves only. Pruned, the root is the one leaf and "
        "there are no splits to pay for. The lower L′ wins.",
        solution=(
            f"Kept, with {len(each)} leaves and so {splits} splits: L′ = "
            f"{' + '.join(map(short, each))} + {short(alpha)} × {splits} = {bold(short(kept))}",
            f"Pruned: L′ = {short(wrong[ROOT])} + {short(alpha)} × 0 = {bold(short(wrong[ROOT]))}",
            f"{verdict}: {bold(decision.answer.lower())}. Pruning pays from α = "
            f"({short(wrong[ROOT])} − {short(loss)}) / {splits} = {short(price)}.",
        ),
        lesson="pruning",
    )


def _decision(alpha: float, price: float) -> Pick:
    """The choice to prune or keep. `price` is the α from which pruning pays."""
    options = (
        Option("Prune", alpha >= price, "As one leaf, the tree has the higher L′."),
        Option("Keep", alpha <= price, "As it stands, the tree has the higher L′."),
    )
    return Pick("Decision", options)


def _with_mistakes(tree: Tree, wrong: Floats) -> Diagram:
    lines = {
        node: (
            *([str(cut_at(tree, node))] if tree.children(node) else []),
            count(tree.rows[node], "row"),
            f"{wrong[node]:.0f} wrong",
        )
        for node in tree.walk()
    }
    return Diagram(tree, lines)


def one_standard_error(rng: Random) -> Exercise | None:
    study = _cross_validated(rng)
    best, chosen = study.minimum, study.one_standard_error
    places = _places_to_show(study, rng)
    mean, error = study.mean.round(1).tolist(), study.standard_error.round(1).tolist()
    bar = mean[best] + error[best]
    # Rounding must not decide which is lowest, nor which side of the line a tree is on.
    if len(places) < SIZES or any(
        abs(mean[at] - bar) < 0.25 or mean[at] == mean[best] for at in places if at != best
    ):
        return None
    title = {at: count(study.leaves[at], "leaf", "leaves") for at in places}
    within = [str(study.leaves[at]) for at in places if mean[at] <= bar]
    sizes = {at: Scored(int(study.leaves[at]), mean[at], error[at]) for at in places}
    options = (Option(title[at], at == chosen, _remark_on(sizes[at], sizes[best])) for at in places)
    return Exercise(
        given=f"A regression tree was pruned to each of these sizes, and scored on {FOLDS} folds. "
        "SE is the standard error.",
        task=f"Which size does the {bold('one-standard-error rule')} choose?",
        pictures=(Curve(tuple(sizes.values()), bar),),
        parts=(Pick("The size", tuple(options)),),
        hint="Find the lowest error, and add its standard error. Take the smallest tree whose "
        "error is at or below that line.",
        solution=(
            f"The lowest error is {mean[best]}, at {title[best]}.",
            f"The line is at {mean[best]} + {error[best]} = {bar:.1f}.",
            f"Sizes at or below it: {listing(within, most=SIZES)}. The smallest is "
            f"{bold(title[chosen])}.",
        ),
        lesson="pruning?lesson=validate",
    )


def _places_to_show(study: Validation, rng: Random) -> list[int]:
    """The two trees that decide the answer and others near them on the path, smallest first."""
    best, chosen = study.minimum, study.one_standard_error
    near = {at for at in range(len(study.leaves)) if best - 4 < at < chosen + 5} - {best, chosen}
    others = rng.sample(sorted(near), len(near))[: SIZES - len({best, chosen})]
    return sorted({best, chosen, *others}, reverse=True)


def _remark_on(size: Scored, best: Scored) -> str:
    if size == best:
        return "That is the minimum. The rule takes a smaller tree that does nearly as well."
    if size.error <= best.error + best.standard_error:
        return "That is within one standard error of the minimum, but so is a smaller tree."
    if size.leaves < best.leaves and size.error - size.standard_error <= best.error:
        return "That uses the tree's own standard error. The rule uses the minimum's."
    return "Its error is more than one standard error above the minimum."


def _cross_validated(rng: Random) -> Validation:
    """A tree's validation on a noisy wave, where further splits help less and in the end harm."""
    x = [rng.uniform(0, 10) for _ in range(ROWS)]
    fit = fitted({"x": x}, [8 * math.sin(at) + rng.gauss(0, 4) for at in x], REGRESSOR, depth=5)
    folds = grow_folds(fit.data, fit.spec, Scheme("folds", FOLDS))
    return Validation(Penalty(fit, "impurity"), folds)
