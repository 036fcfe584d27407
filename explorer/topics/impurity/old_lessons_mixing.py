"""What the Impurity page says about hand-made nodes and splits."""

import numpy as np

from explorer.fitted.arithmetic import gain_sum
from explorer.fitted.impurity import CLASS_NAMES, Counts, Measure
from explorer.formats import count, listing, number, percent
from explorer.markup import accent, bold, quiet, table
from explorer.topics.impurity.old_studies import Rivals, contributions

EMPTY = "This node has no rows, so there is nothing to measure. Give a class some rows."


def marks_note(rows_a_mark: int) -> str:
    return f"one mark for up to {rows_a_mark} rows" if rows_a_mark > 1 else ""


def describe_node(counts: Counts, measures: list[Measure]) -> tuple[str, str]:
    meaning = "Impurity is 0 when one class has every row, and largest when all have equally many."
    rows, top = count(sum(counts), "row"), max(counts)
    if top == sum(counts):
        name = CLASS_NAMES[counts.index(top)]
        return f"Every row is of class {name}: the node is {accent('pure')}.", meaning
    gini, entropy, wrong = (accent(number(measure.of(counts))) for measure in measures)
    even = f" {len(counts)} classes can be no more mixed." if len(set(counts)) == 1 else ""
    return (
        f"These {rows} have Gini {gini}, entropy {entropy} {measures[1].unit} "
        f"and misclassification {wrong}.{even}",
        meaning,
    )


def formulas(counts: Counts, measures: list[Measure]) -> str:
    """Each formula with the node's numbers put in. A class with no rows adds nothing."""
    shares = [f"{n}/{sum(counts)}" for n in counts if n]
    log = "log₂" if measures[1].unit == "bits" else "ln"
    worked = [
        ("1 − Σ p²", "1 − " + " − ".join(f"({p})²" for p in shares)),
        (f"−Σ p {log} p", "−" + " − ".join(f"{p} {log}({p})" for p in shares)),
        ("1 − max p", f"1 − {max(counts)}/{sum(counts)}"),
    ]
    rows = [
        [bold(m.name), formula, f"= {filled} = {accent(number(m.of(counts)))} {m.unit}"]
        for m, (formula, filled) in zip(measures, worked, strict=True)
    ]
    return table([], rows, "worked")


def describe_rivals(rivals: Rivals, measures: list[Measure]) -> tuple[str, str]:
    camps: dict[int | None, list[str]] = {}
    for measure in measures:
        name = measure.name if measure.criterion == "gini" else measure.name.lower()
        camps.setdefault(rivals.winner(measure), []).append(name)
    clauses = []
    for winner, names in camps.items():
        who, s = listing(names), ("s" if len(names) == 1 else "")
        choice = f"prefer{s} {accent(f'split {(winner or 0) + 1}')}"
        clauses.append(f"{who} {f'call{s} it a ' + bold('tie') if winner is None else choice}")
    idle = [str(i + 1) for i, split in enumerate(rivals.splits) if not all(map(any, split))]
    second = (
        "Gain is the parent's impurity less its children's, each weighted by its share of rows."
    )
    if idle:
        which = f"Split {idle[0]} leaves" if len(idle) == 1 else "Both splits leave"
        second = f"{which} a child empty. That changes nothing, so the gain is 0."
    return "; ".join(clauses) + ".", second


def gain_table(rivals: Rivals, measures: list[Measure]) -> str:
    """Both splits' arithmetic under each measure, and the winner."""

    def cell(measure: Measure, which: int) -> str:
        children, winner = rivals.splits[which], rivals.winner(measure)
        parts = [(sum(child), measure.of(child)) for child in children if any(child)]
        gain = measure.gain(children)
        result = accent(f"{number(gain)} wins") if winner == which else bold(number(gain))
        tie = quiet(" tie") if winner is None else ""
        return f"{gain_sum(measure.of(rivals.parent), parts, gain)} = {result}{tie}"

    rows = [[f"{bold(m.name)} {m.unit}", cell(m, 0), cell(m, 1)] for m in measures]
    return table([], rows, "worked rivals")


def describe_contributions(counts: Counts) -> tuple[str, str]:
    shares = np.array(counts) / sum(counts)
    gini, entropy = contributions(shares)
    meaning = (
        "Each class adds p(1 − p) to Gini and −p ln p to entropy, where p is its share of rows."
    )
    if not gini.any():
        return "In a pure node no class adds anything, under either measure.", meaning
    if len({n for n in counts if n}) == 1:
        return "The classes present are equally common, so they add equal amounts.", meaning
    rare = int(np.argmin(np.where(shares > 0, shares, np.inf)))
    of_gini, of_entropy = (percent(part[rare] / part.sum()) for part in (gini, entropy))
    return (
        f"Class {CLASS_NAMES[rare]} has {percent(shares[rare])} of the rows. It makes up "
        f"{accent(of_gini)} of the Gini and {accent(of_entropy)} of the entropy.",
        meaning,
    )
