"""Every answer, worked out again without the engine, from the words that a learner is given."""

import math
import re
from collections import Counter
from statistics import fmean, pvariance

import numpy as np
import pytest

from explorer import textbook
from explorer.course.practice.exercise import TOLERANCE, Amount
from explorer.course.practice.marking import Outcome, mark
from explorer.course.practice.topics import TOPICS, Number, exercise

SEEDS = range(1, 201)
N = r"(-?\d+(?:\.\d+)?)"


def found(pattern, text):
    """Each match's groups, as numbers where they are numbers."""
    matches = re.finditer(pattern.replace("#", N), text)
    return [[float(g) if re.fullmatch(N, g) else g for g in m.groups()] for m in matches]


def one(pattern, text):
    return found(pattern, text)[0][0]


def rows_of(text):
    return [label for n, label in found(r"# of class (\w)", text) for _ in range(int(n))]


def criterion_of(text):
    name = "gini" if "Gini" in text else "misclassification" if "misclass" in text else "entropy"
    return name, math.log(2) if "bits" in text else 1


def node_of(labels):
    return textbook.Rows.of(np.zeros((len(labels), 1)), labels)


def gain_of(groups, criterion):
    parent, children = node_of(np.concatenate(groups)), [node_of(g) for g in groups if len(g)]
    return textbook.impurity.gain(parent, children, getattr(textbook.impurity, criterion))


def largest(scores):
    return {name for name, score in scores.items() if score > max(scores.values()) - 1e-9}


def leaf_of(text, **row):
    """Follows a described tree, by replacing the innermost question with its answer."""
    question = r"\((\w) ≤ (\d+): if yes, (leaf \w); if no, (leaf \w)\)"
    while re.search(question, text):
        text = re.sub(question, lambda m: m[3] if row[m[1]] <= int(m[2]) else m[4], text)
    return one(r"A tree: leaf (\w)\.", text)


def impurity(words, picture):
    y, (criterion, unit) = np.array(rows_of(picture)), criterion_of(words)
    return [getattr(textbook.impurity, criterion)(node_of(y)) / unit]


def gain(words, picture):
    criterion, unit = criterion_of(words)
    return [gain_of([rows_of(half) for half in picture.split("The right")], criterion) / unit]


def cut(words, picture):
    rows, gains = found(r"x #, y #, class (\w)", picture), {}
    for axis, name in enumerate("xy"):
        for value in sorted({row[axis] for row in rows})[:-1]:
            sides = [[row[2] for row in rows if (row[axis] <= value) == yes] for yes in (1, 0)]
            gains[f"{name} ≤ {value + 0.5}"] = gain_of(sides, "gini")
    return [largest(gains)]


def root(words, picture):
    branches = {}
    for feature, rows in found(r"Where (\w+) is \w+, (.*?)\.", picture):
        branches.setdefault(feature, []).append(rows_of(rows))
    return [largest({name: gain_of(groups, "entropy") for name, groups in branches.items()})]


def trace(words, picture):
    return [{leaf_of(picture, x=one("x = #", words), y=one("y = #", words))}]


def match(words, picture):
    tree, right = picture.split("Partition")[0], set()
    cells = {(x, y): leaf_of(tree, x=x + 0.5, y=y + 0.5) for x in range(6) for y in range(6)}
    for title, text in found(r"(Partition \d): (.*?)\.", picture):
        tiles = found(r"(\w) has x from # to # and y from # to #", text)
        drawn = {
            (x, y): n for n, a, b, c, d in tiles for x, y in cells if a <= x < b and c <= y < d
        }
        right |= {title} if drawn == cells else set()
    assert len(right) == 1
    return [right]


def leaf(words, picture):
    at, left = one("x ≤ #", words), "left leaf" in words
    own = [y for x, y in found("x #, y #", picture) if (x <= at) == left]
    return [fmean(own), pvariance(own)]


def prune(words, picture):
    leaves = [wrong for (wrong,) in found(r"leaf \d+ rows, # wrong", picture)]
    kept = sum(leaves) + one("α = #", words) * (len(leaves) - 1)
    return [kept, largest({"Keep": -kept, "Prune": -one("# wrong", picture)})]


def validation(words, picture):
    sizes = found(r"(\d+ lea\w+): error #, standard error #", picture)
    _, least, spread = min(sizes, key=lambda size: size[1])
    return [{next(title for title, error, _ in sizes if error <= least + spread)}]


def oob(words, picture):
    draws = re.findall(r"\d+", picture.split("were")[1])
    n = len(draws)
    return [1 - len(set(draws)) / n, (n - 1) ** n / n**n]


def importance(words, picture):
    bars = found(r"[:,] ([a-z]+)(?: 2)?(?: \(.*?\))? (-?\d\.\d\d)", picture)
    credit = Counter()
    for name, share in bars[:4]:
        credit[name] += share
    useless = [name for name, lost in bars[4:] if lost < 0.04]
    return [largest({name: credit[name] for name in useless or credit})]


def adaboost(words, picture):
    [(yes, at, no)] = found(r"predicts (\w) where x ≤ # and (\w)", words)
    rows = found(r"x #, weight #, class (\w)", picture)
    assert sum(weight for _, weight, _ in rows) == pytest.approx(1)
    wrong = {x: label != (yes if x <= at else no) for x, _, label in rows}
    error = sum(weight for x, weight, _ in rows if wrong[x])
    vote = math.log((1 - error) / error)
    grown = {x: weight * math.exp(vote * wrong[x]) for x, weight, _ in rows}
    return [vote, *(grown[x] / sum(grown.values()) for (x,) in found("Weight at x = #", words))]


def residuals(words, picture):
    y, at, rate = dict(found("x #, y #", picture)), one("x ≤ #", words), one("rate of #", words)
    start = one("the mean, #", words)
    assert start == fmean(y.values())
    step = {side: fmean(y[x] - start for x in y if (x <= at) == side) for side in (True, False)}
    return [y[x] - start - rate * step[x <= at] for (x,) in found("Residual at x = #", words)]


def worked_again(topic, asked):
    words = " ".join([asked.given, asked.task, *(part.label for part in asked.parts)])
    picture = " ".join(picture.description for picture in asked.pictures)
    return globals()[topic](re.sub("<.*?>", "", words), picture)


@pytest.mark.parametrize("topic", TOPICS)
def test_200_seeds_have_the_answer_that_an_independent_calculation_gives(topic):
    for seed in SEEDS:
        asked = exercise(Number(topic, seed))
        for part, expected in zip(asked.parts, worked_again(topic, asked), strict=True):
            if isinstance(part, Amount):
                assert part.value == pytest.approx(expected, abs=1e-9), seed
                assert mark(part, f"{expected:.2f}").outcome == Outcome.RIGHT, seed
                assert mark(part, f"{expected + 1.1 * TOLERANCE:.6f}").outcome == Outcome.WRONG
                slips = [mark(part, f"{slip:.2f}") for slip in part.slips.values()]
                assert all(o == Outcome.WRONG and said in part.slips for o, said in slips), seed
                assert part.answer in " ".join(asked.solution), seed
            else:
                marks = {o.title: mark(part, str(i)) for i, o in enumerate(part.options, 1)}
                assert {t for t in marks if marks[t].outcome == Outcome.RIGHT} == expected, seed
                assert all(marks[title].remark for title in marks.keys() - expected), seed
    drawn = {str([p.description for p in exercise(Number(topic, s)).pictures]) for s in SEEDS}
    assert len(drawn) > 100


def test_a_seed_always_gives_the_same_question():
    for topic in TOPICS:
        first, again = (exercise.__wrapped__(Number(topic, 7)) for _ in range(2))
        assert (first.given, first.parts, first.solution) == (
            again.given,
            again.parts,
            again.solution,
        )
