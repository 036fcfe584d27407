"""To be folded into its lessons."""

from dataclasses import dataclass

import numpy as np

from explorer.data.dataset import Dataset
from explorer.fitted.penalties import Penalty
from explorer.fitted.tree import FittedTree
from explorer.fitted.validation import Fold, Scheme, Validation, grow_folds
from explorer.lazy import lazy
from explorer.trees.arrays import Floats
from explorer.trees.progress import in_turn
from explorer.trees.pruning import Cuts, branch_costs, weakest_links
from explorer.trees.tree import Tree


def losses_for(data: Dataset) -> dict[str, str]:
    likelihood = "Squared error" if data.is_regression else "Log-loss"
    losses = {
        "likelihood": f"{likelihood}, for AIC and BIC",
        "impurity": "Impurity, as in scikit-learn",
    }
    return losses if data.is_regression else losses | {"errors": "Misclassification, as in rpart"}


@dataclass(frozen=True, eq=False)
class PruningStep:
    """The tree after some of the cuts that one α pays for."""

    penalty: Penalty
    alpha: float
    greedy: bool
    cuts: Cuts
    last: int
    number: int

    @lazy
    def tree(self) -> Tree:
        return self.cuts.after(self.number)

    @lazy
    def options(self) -> tuple[Floats, Floats]:
        """The rise in L and the leaves saved, for each branch that could be cut now."""
        return branch_costs(self.tree, self.penalty.loss)

    @property
    def next_cut(self) -> int | None:
        """A place in `tree.splits`: the cut to come, or at the end, the one that comes closest."""
        if self.number < self.last:
            return self.tree.splits.tolist().index(self.cuts.nodes[self.number])
        rise, saved = self.options
        return int(np.argmin(rise - self.alpha * saved)) if len(rise) else None


SCHEMES = {"holdout": "One hold-out", "folds": "k folds", "repeats": "Random splits"}


def obstacle(data: Dataset) -> str:
    enough = len(data.train) >= max(5, data.y_train.nunique() + 2 if data.classes else 0)
    return "" if enough else "There are too few rows to hold any out."


def reduced_error_cuts(fold: Fold) -> Cuts:
    """Every branch that does not help on the held-out rows (Quinlan 1987), most harmful first."""
    cuts = weakest_links(fold.fit.tree, fold.fit.node_losses(fold.held))
    useful = cuts.step_at(0)
    return Cuts(cuts.tree, cuts.nodes[:useful], cuts.alphas[:useful])


def reduced_error(fold: Fold) -> Tree:
    """The tree that is left after all those cuts."""
    cuts = reduced_error_cuts(fold)
    return cuts.after(len(cuts.nodes))


def noise_variance(fit: FittedTree) -> float:
    """For regression, the least cross-validated squared error of any tree on the path."""
    folds = grow_folds(fit.data, fit.spec, Scheme())
    least = Validation(Penalty(fit, "impurity"), folds).mean.min()
    return float(max(least, 1e-9 * fit.tree.impurity[0]) or 1)


def choices_by_shuffle(penalty: Penalty, folds: int, shuffles: int) -> dict[str, list[int]]:
    """How many leaves each method keeps as the same rows are dealt out differently."""
    fit, chosen = penalty.fit, dict[str, list[int]]()

    def choose(scheme: Scheme) -> None:
        study = Validation(penalty, grow_folds(fit.data, fit.spec, scheme))
        picks = {
            "minimum": study.leaves[study.minimum],
            "1 SE": study.leaves[study.one_standard_error],
        }
        if scheme.name == "holdout":
            picks["reduced error"] = len(reduced_error(study.folds[0]).leaves)
        for rule, leaves in picks.items():
            chosen.setdefault(f"{SCHEMES[scheme.name]}, {rule}", []).append(int(leaves))

    in_turn(choose, [Scheme(name, folds, deal) for deal in range(shuffles) for name in SCHEMES])
    return chosen
