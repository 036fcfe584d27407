"""The best split of a category. A gap counts as one more level.

- ID3 gives every level its own branch.
- For regression and two classes, the best of all subsets is a cut in the levels' order by mean
  (Fisher 1958; Breiman, Friedman, Olshen and Stone 1984), so k levels need only k − 1 tries.
- For more classes no one order will do. Up to `EXHAUSTIVE` levels, every subset is tried. Beyond
  that, the levels are put in order by each class's share in turn, which may miss the best.
"""

import numpy as np

from explorer.trees.arrays import Floats, Integers
from explorer.trees.compiled.columns import rank_of
from explorer.trees.compiled.histogram import Search, list_groups, sum_of
from explorer.trees.compiled.jit import inlined, kernel
from explorer.trees.compiled.sweep import Cut, add_group, best_swept, better, sweep_groups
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
        gain = search.cost - _cost_apart(groups, work.cells, work.sides, search)
        return better(work, search, best, Cut(gain, 0.0, feature, 0, 0, 0))
    if _tries_every_subset(work, search, groups):
        costs, everything = work.subset_costs, (1 << len(groups)) - 1
        _cost_subsets(groups, work.cells, work.subset_sums, costs, search)
        # The last level stays on the left, since swapping the sides gives the same split.
        for subset in range(1, 1 << (len(groups) - 1)):
            gain = search.cost - (costs[everything - subset] + costs[subset])
            best = better(work, search, best, Cut(gain, 0.0, feature, 0, 0, subset))
        return best
    for total in range(TOTALS, search.width if search.width > TOTALS + 2 else TOTALS + 1):
        _sort_by_mean(groups, work.cells, search, total)
        sweep_groups(groups, work.cells, work.sides, work.costs, search)
        best = best_swept(work, search, groups, best, feature, total)
    return best


@inlined
def assign_branches(work: Workspace, search: Search, feature: int, below: int, variant: int) -> int:
    """List the groups, and in `work.spare` where one of the cuts above sends each. Counts them."""
    groups = work.groups[: list_groups(work, search, feature)]
    last = groups[0]
    for group in groups:
        last = group if rank_of(group) == below else last
    for i, group in enumerate(groups):
        if work.settings.multiway:
            work.spare[i] = i
        elif _tries_every_subset(work, search, groups):
            work.spare[i] = variant >> i & 1
        else:
            work.spare[i] = _precedes(work.cells, search, variant, last, group)
    return len(groups)


@inlined
def _tries_every_subset(work: Workspace, search: Search, groups: Integers) -> bool:
    # With two classes left in a node one order is enough, unless a leaf size rules out its best.
    width = work.sums.shape[1] if search.min_leaf > 1 or search.min_weight else search.width
    return width > TOTALS + 2 and len(groups) <= EXHAUSTIVE


@kernel
def _cost_apart(groups: Integers, cells: Floats, sides: Floats, search: Search) -> float:
    total = 0.0
    for group in groups:
        sides[0, : search.width].fill(0.0)
        total += add_group(sides[0], cells, group, search, search.criterion)
    return total


@kernel
def _cost_subsets(
    groups: Integers, cells: Floats, sums: Floats, costs: Floats, search: Search
) -> None:
    """Of every subset, by its bit mask. Each is an earlier one and one group more."""
    sums[0].fill(0.0)
    for i, group in enumerate(groups):
        for earlier in range(1 << i):
            subset = (1 << i) + earlier
            for which in range(np.uint32(search.width)):
                sums[subset, which] = sums[earlier, which]
            costs[subset] = add_group(sums[subset], cells, group, search, search.criterion)


@inlined
def _precedes(cells: Floats, search: Search, total: int, first: int, second: int) -> bool:
    """Order groups by their mean target or their share of one class, and then by rank."""
    first_mean = _mean_of(cells, search, first, total)
    return (first_mean, first) < (_mean_of(cells, search, second, total), second)


@inlined
def _mean_of(cells: Floats, search: Search, group: int, total: int) -> float:
    # Subtracting tallies can leave a light group no weight. 0 / 0 would have no place in the order,
    # and `assign_branches` could then send every group the same way.
    weight = max(sum_of(cells, search, group, WEIGHT), LEAST_WEIGHT)
    return sum_of(cells, search, group, total) / weight


@kernel
def _sort_by_mean(groups: Integers, cells: Floats, search: Search, total: int) -> None:
    """Shell sort, in place: numba's own sorts allocate, and take a second to compile."""
    stride = len(groups)
    while stride > 1:
        stride = stride // 3 + 1
        for i in range(stride, len(groups)):
            group = groups[i]
            while i >= stride and _precedes(cells, search, total, group, groups[i - stride]):
                groups[i] = groups[i - stride]
                i -= stride
            groups[i] = group
