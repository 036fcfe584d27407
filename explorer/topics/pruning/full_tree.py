"""What the Pruning lessons share: their data, their settings, and the full tree to cut back."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from explorer.data.dataset import Dataset
from explorer.fitted.decision_path import Probe
from explorer.fitted.penalties import Penalty
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.tree import FittedTree, TreeSpec
from explorer.fitted.validation import Fold, Scheme, Validation, grow_folds
from explorer.formats import count
from explorer.markup import bold
from explorer.trees.pruning import Cuts, weakest_links
from explorer.trees.tree import ROOT, Tree
from explorer.views import cache, settings, tree_panels
from explorer.views.blocks import Panel
from explorer.views.link import Link
from explorer.views.topic import Lesson
from explorer.views.tree_panels import region_panel
from explorer.views.view import View
from explorer.views.visit import Choice, Visit

MOST_ROWS = 5000
MOST_SHUFFLES = 99_999
SCHEMES = {"holdout": "One hold-out", "folds": "k folds", "repeats": "Random splits"}
THREE_PANELS = '"tree space curve" 1fr / 7fr 5fr 5fr'


class Setup(NamedTuple):
    visit: Visit
    penalty: Penalty  # with the full tree as its `fit`
    plotted: tuple[str, ...]
    scheme: Scheme

    def validation(self, scheme: Scheme) -> Validation:
        """The weakest-link trees' held-out scores: errors, unless the link asks for log-loss."""
        data, spec = self.penalty.fit.data, self.penalty.fit.spec
        log_loss = self.visit.link.text("score") == "log" and not data.is_regression

        def make() -> Validation:
            return Validation(self.penalty, grow_folds(data, spec, scheme), log_loss)

        key = (spec, self.penalty.kind, scheme, log_loss)
        return cache.about(data, key, make, "Growing the folds")

    def regions(
        self, fit: FittedTree, tree: Tree, node: int | None = None, name: str = "space"
    ) -> Panel:
        """The tree's regions with `node` outlined, or with more features, a slice through a row."""
        # A fold's tree shares the data's key, so a row cached for it would stand for all folds.
        row = tree_panels.slice_row(self.visit, cache.tree(self.visit.data, fit.spec), self.plotted)
        probe = Probe(fit, tree, row, {})
        return region_panel(self.visit, probe, self.plotted, name, "Feature space", node or ROOT)


def set_up(visit: Visit) -> Setup:
    """Add the sidebar's settings, and return the full tree that they give."""
    data, algorithm = settings.sample(visit, MOST_ROWS), settings.algorithm(visit)
    features, plotted = settings.features(visit)
    kind = visit.sidebar.select("Loss L", "loss", losses_for(data), "likelihood", ["alpha", "step"])
    tip = "k, in k-fold validation (`n_splits`)."
    folds = visit.more.slider("Folds", "folds", range(2, 11), 5, help=tip)
    spec = TreeSpec(algorithm, features, min_samples_leaf=settings.smallest_leaf(visit))
    scheme = Scheme(visit.link.choice("held", SCHEMES, "folds"), folds, shuffle_of(visit.link))
    return Setup(visit, penalty_of(cache.tree(data, spec), kind), plotted, scheme)


def shuffle_of(link: Link) -> int:
    return link.whole("shuffle", 0, MOST_SHUFFLES, 0)


def lesson(title: str, view: Callable[[Visit], View], modes: Sequence[str] = ()) -> Lesson:
    """A lesson on this page's data."""
    return Lesson(title, view, own_data, obstacle, key_settings=("data", "noise"), modes=modes)


def own_data(link: Link) -> Choice:
    """Noisy moons, which a full tree overfits, or XOR to show a least gain stopping too soon."""
    by_gain = link.text("lesson") == "early" and link.text("rule") == "gain"
    return Choice("xor") if by_gain else Choice("moons", rows=400, noise=0.7)


def obstacle(data: Dataset) -> str:
    """Why this data set cannot be pruned by validation, or "" if it can."""
    enough = len(data.train) >= max(5, data.y_train.nunique() + 2 if data.classes else 0)
    return "" if enough else "There are too few rows to hold any out."


def losses_for(data: Dataset) -> dict[str, str]:
    likelihood = "Squared error" if data.is_regression else "Log-loss"
    losses = {
        "likelihood": f"{likelihood}, for AIC and BIC",
        "impurity": "Impurity, as in scikit-learn",
    }
    return losses if data.is_regression else losses | {"errors": "Misclassification, as in rpart"}


def penalty_of(fit: FittedTree, kind: str) -> Penalty:
    def make() -> Penalty:
        scaled = kind == "likelihood" and fit.data.is_regression
        return Penalty(fit, kind, noise_variance(fit) if scaled else 1.0)

    return cache.about(fit.data, (fit.spec, kind), make, "Finding the weakest links")


def noise_variance(fit: FittedTree) -> float:
    """A regression's noise variance, estimated by the least cross-validated squared error."""
    folds = grow_folds(fit.data, fit.spec, Scheme())
    least = Validation(Penalty(fit, "impurity"), folds).mean.min()
    return float(max(least, 1e-9 * fit.tree.impurity[0]) or 1)


def reduced_error_cuts(fold: Fold) -> Cuts:
    """A cut for each branch that does not help on held-out rows (Quinlan 1987), worst first."""
    cuts = weakest_links(fold.fit.tree, fold.fit.node_losses(fold.held))
    useful = cuts.step_at(0)
    return Cuts(cuts.tree, cuts.nodes[:useful], cuts.alphas[:useful])


def leaves_text(tree: Tree) -> str:
    return count(len(tree.leaves), "leaf", "leaves")


def errors_text(fit: FittedTree, tree: Tree) -> str:
    """The tree's training error, and its test error if there are test rows, in words."""
    errors = (
        f"{bold(error_text(fit.data, fit.error_of(tree, rows)))} on {name} rows"
        for name, rows in (("training", fit.data.train), ("test", fit.data.test))
        if len(rows)
    )
    return f"{error_name(fit.data)} {' and '.join(errors)}"
