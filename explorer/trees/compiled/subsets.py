"""The best split of a category. A gap counts as one more level.

- ID3 gives every level its own branch.
- For regression and two classes, the best of all subsets is a cut in the levels' order by mean
  (Fisher 1958; Breiman, Friedman, Olshen and Stone 1984), so k levels need only k − 1 tries.
- For more classes no one order will do. Up to `EXHAUSTIVE` levels, every subset is tried. Beyond
  that, the levels are put in order by each class's share in turn, which may miss the best.
"""

import numpy as np

from explorer.trees.arrays import Floats, Integers
from explorer.trees.compiled.columns import COUNTED, rank_of, value_of
from explorer.trees.compiled.histogram import Search, fill_bins, list_groups, start_search, sum_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.newton import newton_histogram
from explorer.trees.compiled.sweep import Cut, add_group, best_swept, better_cut, sweep_groups
from explorer.trees.compiled.workspace import EXHAUSTIVE, Workspace
from explorer.trees.impurity import TOTALS, WEIGHT

LEAST_WEIGHT = 1e-150


@inlined
def best_subset(work: Workspace, search: Search, feature: int, best: Cut) -> Cut:
    """The best of `best` and this feature's cuts.

    Their `variant` is a bit mask of the groups, or the total that put the groups in order.
    """
    groups = work.groups[: list_groups(work, search, feature)]
    if len(groups) == 1:
        work.constant[search.node, feature] = True
        return best
    if work.settings.multiway:
        gain = search.cost - _multiway_cost(groups, work.bins, work.sides, search)
        return better_cut(work, search, best, Cut(gain, 0.0, feature, 0, 0, 0))
    if _tries_every_subset(work, search, groups):
        costs, everything = work.subset_costs, (1 << len(groups)) - 1
        _fill_subset_costs(groups, work.bins, work.subset_sums, costs, search)
        # The last level stays on the left, since swapping the sides gives the same split.
        for subset in range(1, 1 << (len(groups) - 1)):
            gain = search.cost - (costs[everything - subset] + costs[subset])
            best = better_cut(work, search, best, Cut(gain, 0.0, feature, 0, 0, subset))
        return best
    for total in range(TOTALS, search.width if search.width > TOTALS + 2 else TOTALS + 1):
        _sort_by_mean(groups, work.bins, search, total)
        sweep_groups(groups, work.bins, work.sides, work.costs, search)
        best = best_swept(work, search, groups, best, feature, total)
    return best


@kernel
def write_levels(work: Workspace, node: int) -> int:
    """Record where a planned category split sends each level. Returns its number of branches."""
    leaf, plan, used = work.nodes[node], work.spans[node], work.used[0]
    search, feature = start_search(work, node), leaf.feature
    if work.settings.newton:
        search = newton_histogram(work, search)
    elif work.columns.layout[feature].kind == COUNTED:
        work.slots[0] = work.columns.layout[feature].slot
        fill_bins(work, search, work.slots[:1])
    groups = work.groups[: list_groups(work, search, feature)]
    last_left = groups[0]
    for group in groups:
        last_left = group if rank_of(group) == plan.left_rank else last_left
    leaf.first_level = used.levels
    for i, group in enumerate(groups):
        if work.settings.multiway:
            branch = i
        elif _tries_every_subset(work, search, groups):
            branch = plan.variant >> i & 1
        else:
            branch = int(_precedes(work.bins, search, plan.variant, last_left, group))
        if rank_of(group) == work.columns.layout[feature].gap_rank:
            leaf.gap_branch = branch
        else:
            level = work.levels[used.levels]
            level.code, level.branch = value_of(work.columns, feature, rank_of(group)), branch
            used.levels += 1
    leaf.end_level = used.levels
    return len(groups) if work.settings.multiway else 2


@inlined
def _tries_every_subset(work: Workspace, search: Search, groups: Integers) -> bool:
    # With two classes left in a node one order is enough, unless a leaf size rules out its best.
    width = work.sums.shape[1] if search.min_leaf > 1 or search.min_weight else search.width
    return width > TOTALS + 2 and len(groups) <= EXHAUSTIVE


@kernel
def _multiway_cost(groups: Integers, bins: Floats, sides: Floats, search: Search) -> float:
    """The cost of giving every group a branch of its own."""
    total = 0.0
    for group in groups:
        sides[0, : search.width].fill(0.0)
        total += add_group(sides[0], bins, group, search, search.criterion)
    return total


@kernel
def _fill_subset_costs(
    groups: Integers, bins: Floats, sums: Floats, costs: Floats, search: Search
) -> None:
    """Put the cost of every subset of the groups in `costs`, at the index of its bit mask.

    Each subset's sums are those of an earlier one, plus one group.
    """
    sums[0].fill(0.0)
    for i, group in enumerate(groups):
        for earlier in range(1 << i):
            subset = (1 << i) + earlier
            for which in range(np.uint32(search.width)):
                sums[subset, which] = sums[earlier, which]
            costs[subset] = add_group(sums[subset], bins, group, search, search.criterion)


@inlined
def _precedes(bins: Floats, search: Search, total: int, first: int, second: int) -> bool:
    """Whether `first` has the lower mean target or class share, or in a tie the lower rank."""
    first_mean = _mean_of(bins, search, first, total)
    return (first_mean, first) < (_mean_of(bins, search, second, total), second)


@inlined
def _mean_of(bins: Floats, search: Search, group: int, total: int) -> float:
    # Subtraction can leave a light group no weight. 0 / 0 would have no place in the order,
    # and `write_levels` could then send every group the same way.
    weight = max(sum_of(bins, search, group, WEIGHT), LEAST_WEIGHT)
    return sum_of(bins, search, group, total) / weight


@kernel
def _sort_by_mean(groups: Integers, bins: Floats, search: Search, total: int) -> None:
    """Shell-sort the groups in place. numba's own sorts allocate, and are slow to compile."""
    stride = len(groups)
    while stride > 1:
        stride = stride // 3 + 1
        for i in range(stride, len(groups)):
            group = groups[i]
            while i >= stride and _precedes(bins, search, total, group, groups[i - stride]):
                groups[i] = groups[i - stride]
                i -= stride
            groups[i] = group
