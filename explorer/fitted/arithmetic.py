"""Sums written out so that a reader with a calculator gets the very digits shown."""

import operator
from collections.abc import Callable, Sequence

from explorer.formats import number, read_number

MOST_TERMS = 4


def operands(values: Sequence[float], result: float, formula: Callable[..., float]) -> list[str]:
    """The values, with as few digits as let `formula` reproduce the result as it is shown."""
    for digits in range(3, 8):
        shown = [number(value, digits) if value else "0" for value in values]
        got = formula(*map(read_number, shown))
        if number(got) == number(result) or (result == 0 and abs(got) < 5e-4 * max(values)):
            return shown
    return [number(value) for value in values]


def gain_sum(parent: float, children: Sequence[tuple[float, float]], gain: float) -> str:
    """ "0.428 − (116/167 × 0.050 + 51/167 × 0.147)", from each child's rows and impurity."""
    total = sum(rows for rows, _ in children)
    if len(children) > MOST_TERMS:
        before, mean = operands([parent, max(parent - gain, 0)], gain, operator.sub)
        return f"{before} − {mean} (the mean of {len(children):,} children, weighted by rows)"

    def formula(before: float, *after: float) -> float:
        return before - sum(rows / total * x for (rows, _), x in zip(children, after, strict=True))

    before, *after = operands([parent, *(impurity for _, impurity in children)], gain, formula)
    terms = (f"{rows:.0f}/{total:.0f} × {x}" for (rows, _), x in zip(children, after, strict=True))
    return f"{before} − ({' + '.join(terms)})"
