"""What the Grow page says about the node in focus."""

import operator
from functools import partial
from itertools import islice

import numpy as np

from explorer import formats
from explorer.fitted.arithmetic import gain_sum, operands
from explorer.fitted.growth import Step, first_splits
from explorer.fitted.scoring import error_name, error_text
from explorer.fitted.sentences import leaf_counts, why_it_is_a_leaf
from explorer.fitted.tree import FittedTree
from explorer.formats import count, number
from explorer.markup import accent, bold, capital, meter, plain, quiet, table
from explorer.trees import export
from explorer.trees.impurity import entropy
from explorer.trees.questions import Question
from explorer.trees.tree import ROOT, Tree

MOST_RULE_LINES = 400


def narrate(step: Step, my_turn: bool = False) -> tuple[str, str]:
    """Two lines: what happened in the node, and its numbers."""
    if step.is_split and step.cut and step.question:
        claim = _yours if step.is_by_hand else _why_it_won
        return claim(step, step.question), _arithmetic(step, step.cut)
    if my_turn and step.cut:
        invitation = "Click a cut in the plot or on a gain curve, or set one below."
        return f"Your turn with {_these(step)}. {invitation}", leaf_counts(step)
    return why_it_is_a_leaf(step), leaf_counts(step)


def _these(step: Step) -> str:
    return f"these {count(step.tree.rows[step.node], step.fit.data.noun)}"


def _why_it_won(step: Step, question: Question) -> str:
    ranking, algorithm = step.candidates.ranking, step.fit.spec.algorithm
    cut = accent(step.fit.wording.question(question))
    if step.gain == 0:
        return (
            f"No cut lowers {algorithm.measure} for {_these(step)}: it is a tie at zero. "
            f"The tree takes the first, {cut}, in case that opens the way to a better one."
        )
    if step.candidates.cuts_tried == 1:
        return f"The only cut that {_these(step)} allow is {cut}."
    merit = f"lowers {algorithm.measure} most"
    if ranking.ratio is not None:
        merit = "has the best gain ratio" + (
            " among features of at least average gain" if _passed_over(step) else ""
        )
    tried = count(step.candidates.cuts_tried, "split" if question.multiway else "cut")
    remark = _tie(step, question)
    if not remark and step.node == ROOT and not step.tree.is_regression:
        remark = f" {algorithm.measure.capitalize()} measures how mixed the classes are."
    return f"Of the {tried} tried on {_these(step)}, {cut} {merit}.{remark}"


def _passed_over(step: Step) -> bool:
    ranking = step.candidates.ranking
    return ranking.ratio is not None and bool(np.argmax(ranking.ratio[ranking.order]))


def _tie(step: Step, question: Question) -> str:
    if tied := step.candidates.ranking.tied:
        name = step.fit.wording.name(tied[0])
        rivals = plain(name) if len(tied) == 1 else count(len(tied), "other feature")
        return f" It is a {bold('tie')} with {rivals}: the first column wins."
    if step.candidates.ties_within(question.feature):
        rule = "the first one tried" if question.groups else "the lowest threshold"
        return f" It is a {bold('tie')} with another cut: {rule} wins."
    return ""


def _yours(step: Step, question: Question) -> str:
    candidates, wording = step.candidates, step.fit.wording
    mine = f"Your cut, {accent(wording.question(question))}{plain(_as_chosen(step, question))},"
    if not candidates.ranking.order:
        return f"{mine} is beyond the algorithm: its limits allow no cut here."
    best, above = candidates.ranking.order[0], cuts_ahead(step)
    if candidates.ranking.ratio is None:
        rivals, ahead = f"the algorithm's {count(candidates.cuts_tried, 'cut')}", "gains more"
        score = f"gains {number(candidates.ranking.gain[best] * step.fit.spec.algorithm.scale)}"
    else:
        rivals = f"the best cuts of {count(len(candidates.ranking.order), 'feature')}"
        ahead = "beats it by the gain ratio rule"
        score = f"has gain ratio {number(max(candidates.ranking.ratio[best], 0))}"
        score += ", and yours gains less than average" * candidates.is_below_average(step.gain)
    if not above:
        return f"{mine} ranks {bold('1st')}: none of {rivals} {ahead}."
    return (
        f"{mine} ranks {bold(formats.ordinal(above + 1))} against {rivals}. "
        f"The best, {plain(wording.question(candidates.best_question(best)))}, {score}."
    )


def cuts_ahead(step: Step) -> int:
    """How many of the algorithm's candidates beat the node's cut, by the algorithm's own rule."""
    if step.candidates.ranking.ratio is None:
        return step.candidates.cuts_above(step.gain)
    return step.candidates.features_above(step.gain, step.ratio)


def _as_chosen(step: Step, question: Question) -> str:
    """The learner's own categories, if the tree asks about the others, which have fewer rows."""
    split, levels = step.hand_split, step.fit.schema.features[question.feature].levels
    if not (split and split.categories and question.groups) or question.multiway:
        return ""
    swapped = levels.index(split.categories[0]) in question.groups[1]
    others = formats.listing(step.fit.wording.members(question, 1))
    return f" (against {others})" if swapped else ""


def _arithmetic(step: Step, cut: Tree) -> str:
    algorithm = step.fit.spec.algorithm
    impurity, gain = cut.impurity * algorithm.scale, step.gain * algorithm.scale
    worked = gain_sum(impurity[ROOT], list(zip(cut.rows[1:], impurity[1:], strict=True)), gain)
    line = f"Gain = before − after = {worked} = {bold(number(gain))} {algorithm.unit}".rstrip()
    if algorithm.criterion != "gain_ratio" or gain == 0:
        return line
    spread = entropy(cut.rows[1:], base=2)
    top, bottom = operands([gain, spread], gain / spread, operator.truediv)
    return f"{line}; ratio = {top} ÷ {bottom} = {bold(number(gain / spread))}"


def rule_text(step: Step) -> str:
    leaf_text = partial(export.leaf_rule, step.tree, step.fit.data.classes)
    lines = list(islice(export.rule_lines(step.tree, step.fit.schema, leaf_text), MOST_RULE_LINES))
    if len(lines) == MOST_RULE_LINES:
        lines.append(f"# The first {MOST_RULE_LINES} lines. The Download tab has them all.")
    return "\n".join(lines)


def ranking_table(step: Step) -> str:
    """Every feature's best cut, best first, under the learner's own if they made the split."""
    candidates, wording, algorithm = step.candidates, step.fit.wording, step.fit.spec.algorithm
    ranking, rows = candidates.ranking, []
    largest = max(ranking.gain.max(), step.gain) or 1

    def add(question: Question, remark: str, gain: float, ratio: float, selected: bool) -> None:
        label = (accent if selected else plain)(wording.question(question))
        scores = [gain * algorithm.scale, *([] if ranking.ratio is None else [max(ratio, 0)])]
        bar = meter(gain / largest, selected)
        rows.append([f"{label} {quiet(remark)}", *map(number, scores), bar])

    if step.is_by_hand and step.question:
        add(step.question, "your cut", step.gain, step.ratio, selected=True)
    for place, feature in enumerate(ranking.order):
        tied = feature in ranking.tied or (place == 0 and ranking.tied)
        remark = "tie" if tied else "" if ranking.eligible[feature] else "gain below average"
        ratio = 0 if ranking.ratio is None else ranking.ratio[feature]
        is_made = place == 0 and not step.is_by_hand
        add(candidates.best_question(feature), remark, ranking.gain[feature], ratio, is_made)
    head = ["Best cut", f"Gain, {algorithm.unit}" if algorithm.unit else "Gain"]
    head += [""] if ranking.ratio is None else ["Ratio", ""]
    usable = set(ranking.order)
    for feature, name in enumerate(step.fit.schema.names):
        if feature not in usable:
            rows.append([f"{plain(name)} {quiet('no cut allowed')}", *[""] * (len(head) - 1)])
    return table(head, rows, "ranking")


def hint(step: Step) -> str:
    """What a click would do, in the learner's turn."""
    if not step.is_split:
        return "Or pick another leaf in the tree." if step.cut else "Pick another leaf in the tree."
    if step.splits_before == step.number - 1:
        return "Click in the plot to move this split, or pick a leaf."
    return "Click a gain curve to redo this split, or pick a leaf."


def comparison(mine: FittedTree, own: FittedTree, splits: int) -> str:
    """The learner's tree against the algorithm's own, at the same number of splits."""
    (kind, yours), (_, its) = mine.errors.test_or_train, own.errors.test_or_train
    finished = splits == len(yours) - 1
    at = len(its) - 1 if finished else min(splits, len(its) - 1)
    if at == splits:
        when, after = f" after {count(splits, 'split')}", ("", "")
    else:
        when, after = "", (f" ({count(splits, 'split')})", f" ({at:,})")
    return (
        f"{capital(error_name(mine.data, kind))}{when}: "
        f"yours {accent(error_text(mine.data, yours[splits]))}{after[0]}, "
        f"the algorithm's {bold(error_text(own.data, its[at]))}{after[1]}."
        f"{_limits_passed(mine, splits)}"
    )


def _limits_passed(mine: FittedTree, splits: int) -> str:
    """A sentence if splits by hand have gone where the algorithm may not, and otherwise nothing."""
    tree, spec, passed = first_splits(mine, splits), mine.spec, []
    if spec.max_depth is not None and tree.depth > spec.max_depth:
        passed.append(f"depth limit of {spec.max_depth}")
    if splits and tree.rows[tree.leaves].min() < spec.min_samples_leaf:
        passed.append(f"smallest leaf of {spec.min_samples_leaf}")
    return f" Only yours passes the {formats.listing(passed)}." if passed else ""
