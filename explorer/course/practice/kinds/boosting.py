"""Questions on one round of boosting."""

import math
from random import Random

import numpy as np

from explorer.course.practice.exercise import Amount, Exercise, short, signed
from explorer.course.practice.kinds.tables import cut_at
from explorer.course.practice.pictures import Level, Plot, Point
from explorer.ensembles.adaboost import AdaBoostClassifier
from explorer.ensembles.boosting import BoostingRegressor
from explorer.fitted.impurity import CLASS_NAMES
from explorer.formats import listing
from explorer.markup import bold
from explorer.trees.tree import ROOT

ROWS = 6
X = np.arange(1, ROWS + 1)[:, np.newaxis]


def adaboost_round(rng: Random) -> Exercise | None:
    labels = np.array(rng.sample([0, 1], ROWS, counts=[3, 3]))
    weights = (1 + np.bincount(rng.choices(range(ROWS), k=20 - ROWS), minlength=ROWS)) / 20
    model = AdaBoostClassifier(n_estimators=1).fit(X, labels, weights)
    predicted, error = model.predict(X), float(model.estimator_errors_[0])
    if predicted[0] == predicted[-1] or not 0 < error < 0.4:
        return None
    vote, (_, after) = float(model.estimator_weights_[0]), model.staged_weights(X, labels, weights)
    wrong, right = (
        np.flatnonzero(rows).tolist() for rows in (predicted != labels, predicted == labels)
    )
    total, cut = 2 * (1 - error), cut_at(model.trees_[0], ROOT)
    parts, sums = [Amount("Vote α", vote, _vote_slips(vote, error, len(wrong)))], []
    for row in (asked := sorted([rng.choice(wrong), rng.choice(right)])):
        slips = _weight_slips(float(weights[row]), error, row in wrong)
        parts.append(Amount(f"Weight at x = {row + 1}", float(after[row]), slips))
        grown = short(weights[row]) + f" × {short(1 - error)}/{short(error)}" * (row in wrong)
        sums.append(f"x = {row + 1}: {grown} / {short(total)} = {bold(parts[-1].answer)}")
    rows = enumerate(zip(weights.tolist(), labels.tolist(), strict=True), 1)
    points = tuple(Point(x, weight, label, short(weight)) for x, (weight, label) in rows)
    return Exercise(
        given=f"AdaBoost's next stump predicts {CLASS_NAMES[predicted[0]]} where {cut} and "
        f"{CLASS_NAMES[predicted[-1]]} elsewhere. Its vote is α = ln((1 − ε) / ε).",
        task=f"Find {bold('α')}, and the {bold('new weights')} at {_places(asked)}, once all the "
        "weights add up to 1 again.",
        pictures=(Plot("The rows, with their weights", points, (cut,), up="weight"),),
        parts=tuple(parts),
        hint="ε is the total weight of the rows that the stump gets wrong. Multiply their weights "
        "by exp(α), leave the others, and divide all by the new total.",
        solution=(
            f"It is wrong at {_places(wrong)}, so ε = {short(error)} "
            f"and α = ln({short(1 - error)}/{short(error)}) = {bold(short(vote))}.",
            f"Times exp(α), the wrong rows weigh {short(1 - error)}, as the right ones do, so the "
            f"total is {short(total)}.",
            *sums,
        ),
        lesson="boosting?lesson=adaboost",
    )


def _vote_slips(vote: float, error: float, mistakes: int) -> dict[str, float]:
    return {
        "That is ½ ln((1 − ε) / ε), the other convention. Double it.": vote / 2,
        "That counts the wrong rows. ε adds up their weights.": math.log(ROWS / mistakes - 1),
        "That is with log₂, and the vote needs ln.": vote / math.log(2),
        "That is with log₁₀, a calculator's log key.": vote / math.log(10),
        "That is the error ε, not the vote.": error,
    }


def _weight_slips(old: float, error: float, is_wrong: bool) -> dict[str, float]:
    odds = (1 - error) / error
    grown = old * (odds if is_wrong else 1)
    backwards = old * (1 if is_wrong else odds) / (error + (1 - error) * odds)
    return {
        "Not rescaled: divide by the total, so that the weights add up to 1.": grown,
        "The wrong way round: it is the mistakes that gain weight.": backwards,
    }


def next_residuals(rng: Random) -> Exercise | None:
    y, rate = np.array([rng.randint(1, 12) for _ in X]), rng.choice([0.1, 0.2, 0.5])
    if y.sum() % ROWS or len(set(y)) < 4:
        return None
    model = BoostingRegressor(n_estimators=1, learning_rate=rate, max_depth=1).fit(X, y)
    tree, start, predicted = model.trees_[0], float(y.mean()), model.predict(X)
    cut, leaves = cut_at(tree, ROOT), tree.apply(X.astype(float))
    parts, sums, levels, asked = [], [], [], []
    for leaf, side in zip(tree.children(ROOT), ("Left", "Right"), strict=True):
        rows = np.flatnonzero(leaves == leaf).tolist()
        if len(rows) < 2 or 2 * y[rows].sum() % len(rows):
            return None
        row, step = rng.choice(rows), float(tree.prediction[leaf])
        new = float(predicted[row])
        slips = _residual_slips(y[row], start, step, new)
        parts.append(Amount(f"Residual at x = {row + 1}", y[row] - new, slips))
        asked.append(row)
        levels.append(Level(rows[0] + 0.5, rows[-1] + 1.5, new))
        residuals = " + ".join(signed(v - start) for v in y[rows])
        sums += [
            f"{side} leaf: ({residuals}) / {len(rows)} = {short(step)}",
            f"x = {row + 1}: {y[row]} − ({short(start)} + {rate} × {signed(step)}) = "
            f"{bold(parts[-1].answer)}",
        ]
    points = tuple(Point(x, v, text=str(v)) for x, v in enumerate(y.tolist(), 1))
    mean = Level(0.5, ROWS + 0.5, start)
    return Exercise(
        given=f"Boosting starts from the mean, {short(start)}. It fits a stump to the residuals, "
        f"which cuts at {cut}, and adds it at a learning rate of {bold(rate)}.",
        task=f"What are the {bold('next residuals')} at {_places(asked)}?",
        pictures=(Plot("The rows, with their y", points, (cut,), "y", (mean,), tuple(levels)),),
        parts=tuple(parts),
        hint="A residual is y less the prediction. Each leaf holds the mean residual of its rows, "
        "and the prediction moves by the learning rate times that.",
        solution=(f"The first residuals are y − {short(start)}.", *sums),
        lesson="boosting?lesson=gradient",
    )


def _residual_slips(y: float, start: float, step: float, new: float) -> dict[str, float]:
    return {
        "The learning rate is left out: only that share of the leaf is added.": y - start - step,
        "That is the residual before this round.": y - start,
        "That is the new prediction. Take it from y.": new,
        "The sign is wrong: a residual is y less the prediction.": new - y,
    }


def _places(rows: list[int]) -> str:
    return listing([f"x = {row + 1}" for row in rows])
