"""Penalty: cut branches back while that lowers L′ = L + α|T|."""

from dataclasses import dataclass

import numpy as np

from explorer.charts import alt_text, style
from explorer.charts.legends import line_key
from explorer.charts.style import ACCENT, INK, LINE, QUIET, Box, Figure, Size
from explorer.charts.text import literal
from explorer.charts.ticks import clear_ticks
from explorer.fitted.arithmetic import operands
from explorer.fitted.penalties import Penalty
from explorer.formats import count, number
from explorer.lazy import lazy
from explorer.markup import accent, bold, plain, quiet
from explorer.topics.pruning import full_tree, size_charts
from explorer.topics.pruning.full_tree import errors_text, leaves_text
from explorer.topics.pruning.tabs import with_tabs
from explorer.trees.arrays import Floats
from explorer.trees.pruning import Cuts, branch_costs
from explorer.trees.questions import question_at
from explorer.trees.tree import Tree
from explorer.views import tree_panels
from explorer.views.blocks import Click, Panel, Widget
from explorer.views.link import Changes
from explorer.views.view import View
from explorer.views.visit import Visit

SEARCHES = {"exact": "Weakest link", "greedy": "Greedy"}
SUM, PENALTY = {"color": INK, "width": 3}, {"color": QUIET, "width": 1.5, "dash": "9px,5px"}
MOST_BARS = 400


def view(visit: Visit) -> View:
    setup = full_tree.set_up(visit)
    penalty, alphas, link = setup.penalty, setup.penalty.alphas, visit.link
    usual = penalty.criteria.get("BIC", alphas[len(alphas) // 2])
    alpha = link.number("alpha", 0, alphas[-1], usual)
    bar = visit.toolbar.add(alpha_slider(penalty, alpha))
    search = bar.segments("Search", "search", SEARCHES, "exact", ["step"], unlabelled=True)
    cuts, last = penalty.search(alpha, greedy := search == "greedy")
    # The page opens on the full tree. Once α is chosen, it shows where that α ends.
    is_chosen = link.number("alpha", 0, np.inf, -1) >= 0
    made = visit.steps("Cut", last, last if is_chosen else 0)
    step = PruningStep(penalty, alpha, greedy, cuts, last, made)

    node = tree_panels.in_focus(visit, step.tree)
    if node is None and made < last:
        node = int(cuts.nodes[made])
    panels = [
        tree_panels.diagram(visit, penalty.fit, step.tree, node, ghosts=True),
        setup.regions(penalty.fit, step.tree, node),
        loss_panel(visit, step),
        options_panel(visit, step),
    ]
    grid = '"tree space curve" 5fr "tree space options" 3fr / 7fr 5fr 5fr'
    return with_tabs(View(describe_step(step), grid, panels), setup, penalty.fit, step.tree)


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

    @lazy
    def changes(self) -> Floats:
        """The change in L′ from cutting each of those branches."""
        rise, saved = self.options
        return rise - self.alpha * saved

    @lazy
    def next_cut(self) -> int | None:
        """The index in `tree.splits` of the next cut, or after the last, of the cheapest left."""
        if self.number < self.last:
            return self.tree.splits.tolist().index(self.cuts.nodes[self.number])
        return int(self.changes.argmin()) if len(self.changes) else None


def choose_alpha(penalty: Penalty, place: int) -> Changes:
    """The changes that set α to `penalty.alphas[place]`, or to the nearest end of that list."""
    place = min(max(place, 0), len(penalty.alphas) - 1)
    return {"alpha": float(penalty.alphas[place]), "step": None}


def alpha_slider(penalty: Penalty, alpha: float) -> Widget:
    """A slider over `penalty.alphas` that redraws while dragged, with buttons for AIC and BIC."""
    slider = {
        "label": alpha_text(penalty, alpha),
        "step": int(np.abs(np.array(penalty.alphas) - alpha).argmin()),
        "last": len(penalty.alphas) - 1,
        "stride": 1,
        "marks": {name: penalty.alphas.index(value) for name, value in penalty.criteria.items()},
    }
    data = {"transport": slider}
    return Widget("transport", "scrubber", data, lambda e: choose_alpha(penalty, int(e["step"])))


def alpha_text(penalty: Penalty, alpha: float) -> str:
    name = next((f" ({name})" for name, value in penalty.criteria.items() if value == alpha), "")
    return f"α = {alpha:.4g}{name}"


def describe_step(step: PruningStep) -> tuple[str, str]:
    penalty, tree, place = step.penalty, step.tree, step.next_cut
    if step.number < step.last and place is not None:
        cut = f"prune at {accent(branch_text(step, place))}"
        if step.number == 0:
            full = f"{bold(leaves_text(tree))}, with {errors_text(penalty.fit, tree)}"
            return f"The full tree has {full}.", f"First, {cut}: {change_text(step, place)}"
        why = "lowers L′ most" if step.greedy else "adds the least loss for each leaf saved"
        options = count(len(tree.splits), "branch", "branches")
        return f"Next, {cut}. Of {options}, that one {why}.", change_text(step, place)
    size, total = len(tree.leaves) - 1, penalty.of(tree, step.alpha)
    loss, price = operands([penalty.of(tree), step.alpha], total, lambda a, b: a + b * size)
    first = (
        f"At {alpha_text(penalty, step.alpha)}, {'greedy' if step.greedy else 'exact'} pruning "
        f"keeps {accent(leaves_text(tree))} of {len(penalty.fit.tree.leaves):,}: "
        f"L′ = L + α|T| = {loss} + {price} × {size} = {bold(number(total))}."
    )
    if shortfall := penalty.greedy_shortfall(step.alpha):
        greedy = leaves_text(penalty.chosen(step.alpha, greedy=True))
        exact = leaves_text(penalty.chosen(step.alpha))
        return first, (
            f"Greedy search ends {bold('worse')} here: its {greedy} against the exact {exact}, "
            f"with L′ higher by {number(shortfall)}."
        )
    if place is None:
        return first, "No split is left to cut."
    closest = plain(branch_text(step, place))
    return first, f"No cut would lower it. The closest is {closest}: {change_text(step, place)}"


def branch_text(step: PruningStep, place: int) -> str:
    return step.penalty.fit.wording.question(question_at(step.tree, step.tree.splits[place]))


def change_text(step: PruningStep, place: int) -> str:
    rise, saved = (values[place] for values in step.options)
    change = step.changes[place]
    lost, price = operands([rise, step.alpha], change, lambda a, b: a - b * saved)
    fewer = count(saved, "leaf", "leaves")
    return f"ΔL′ = {lost} more loss − {price} × {fewer} = {bold(number(change))}"


def loss_panel(visit: Visit, step: PruningStep) -> Panel:
    """L, α|T| and their sum for the weakest-link trees, with the tree on screen as a dot."""
    penalty, path = step.penalty, step.penalty.path

    def clicked(click: Click) -> Changes:
        sizes = path.leaves[[path.step_at(alpha) for alpha in penalty.alphas]]
        return choose_alpha(penalty, size_charts.nearest(sizes, click))

    size, leaves, loss = visit.size("curve"), path.leaves, path.totals(penalty.loss)
    price, here = step.alpha * (leaves - 1), penalty.of(step.tree, step.alpha)
    top = 1.3 * min(max(loss[-1], (loss + price).max()), max(2 * loss[-1], here)) or 1
    named = {name: (leaves[path.step_at(at)], 0.0) for name, at in penalty.criteria.items()}
    traces = [
        style.line(leaves, price, PENALTY),
        style.line(leaves, loss, style.TRAIN),
        style.line(leaves, loss + price, SUM),
        *size_charts.flags(named, top, leaves[0], size),
        size_charts.marker(len(step.tree.leaves), here),
    ]
    figure = style.described(
        size_charts.chart(traces, leaves[0], size, {"range": [0, top]}),
        "Against the number of leaves,",
        alt_text.curve("L", leaves, loss, size_charts.AT_SIZE),
        alt_text.curve("L′", leaves, loss + price, size_charts.AT_SIZE),
    )
    key = line_key({"L": style.TRAIN, "α|T|": PENALTY, "L′": SUM})
    return Panel("curve", "Loss", figure, "", clicked, key)


def options_panel(visit: Visit, step: PruningStep) -> Panel:
    splits, size = len(step.tree.splits), visit.size("options")
    bars = option_bars(step, size) if splits else quiet("No branch is left.")
    note = f"the lowest {MOST_BARS}" if splits > MOST_BARS else ""
    return Panel("options", "Change in L′ for each cut", bars, note)


def option_bars(step: PruningStep, size: Size) -> Figure:
    """A bar for the change in L′ from each possible cut, lowest first. Tall bars are clipped."""
    change = step.changes
    order = np.argsort(change, kind="stable").tolist()
    shown = [i for place, i in enumerate(order) if place < MOST_BARS or i == step.next_cut]
    tips = [f"{literal(branch_text(step, i))}<br>ΔL′ = {number(change[i])}" for i in shown]
    bars = style.boxes(
        [Box(x - 0.4, x + 0.4, 0, change[i]) for x, i in enumerate(shown)],
        [ACCENT if i == step.next_cut else QUIET if change[i] < 0 else LINE for i in shown],
        **style.hover(tips),
    )
    x = shown.index(step.next_cut)
    pointer = style.dots([x], [change[shown[x]]], size_charts.HERE | {"size": 10})
    low = change.min(initial=0)
    high = min(change.max(initial=0), max(-2 * low, 3 * np.abs(np.median(change))))
    pad = 0.08 * (high - low) or 1
    across, up = [-1, max(len(shown), 6)], (low - pad, high + pad)
    ticks = [(0, "0"), *((end, number(end, 1)) for end in (low, high) if end)]
    ends = clear_ticks(sorted(ticks), up, size.height - 18, upright=True)
    figure = style.fixed(
        [bars, pointer],
        style.axis(showticklabels=False, showline=False, range=across),
        style.axis(range=up, zeroline=True, zerolinecolor=INK, **ends),
        margin={"l": 52, "r": 14, "t": 10, "b": 12},
        hovermode="x",
    )
    lower = f"{(change < 0).sum():,} of {count(len(change), 'cut')} would lower L′."
    return style.described(figure, lower, f"The lowest change is {number(change.min())}.")


LESSON = full_tree.lesson("Penalty", view, modes=["search=greedy", "tab=methods"])
