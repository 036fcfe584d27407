"""The pages, in the order of the navigation, each with the question that it answers."""

from typing import NamedTuple


class Topic(NamedTuple):
    group: str
    title: str
    question: str
    summary: str


TOPICS = {
    "data": Topic(
        "",
        "Data",
        "What are we learning from?",
        "Pick a built-in data set, upload a table, or draw points and watch a tree fit them.",
    ),
    "impurity": Topic(
        "One tree",
        "Impurity",
        "How mixed is this node, and how good is this split?",
        "Work out Gini, entropy and misclassification, and set two splits against each other.",
    ),
    "grow": Topic(
        "One tree",
        "Grow",
        "Which split should the tree make next?",
        "Step through CART and ID3 on real data, see why each split won, then try to beat it.",
    ),
    "partitions": Topic(
        "One tree",
        "Partitions",
        "What shapes can a tree draw?",
        "See the exact regions, follow one point to its leaf, and turn the axes.",
    ),
    "pruning": Topic(
        "One tree",
        "Pruning",
        "How much of the tree is worth keeping?",
        "Cut an overgrown tree back by a penalty, by validation or by hand, or stop it early.",
    ),
    "regression": Topic(
        "One tree",
        "Regression",
        "How does a tree predict a number?",
        "Fit a curve with means and with lines, and measure bias against variance.",
    ),
    "forest": Topic(
        "Many trees",
        "Forest",
        "Why do many noisy trees beat one?",
        "Add trees one at a time, trade their strength for variety, and fool an importance.",
    ),
    "boosting": Topic(
        "Many trees",
        "Boosting",
        "How do weak trees add up to a strong one?",
        "Follow AdaBoost's weights and gradient boosting's residuals, round by round.",
    ),
    "histogram": Topic(
        "Many trees",
        "Histogram",
        "Why is LightGBM so fast?",
        "Bin the numbers, cut categories once, grow leaf by leaf, and time what that saves.",
    ),
    "compare": Topic(
        "Many trees",
        "Compare",
        "Forest or boosting: which wins here?",
        "Race eight models on the same rows, tune them, and count the rules that each needs.",
    ),
    "tour": Topic(
        "Study",
        "Tour",
        "How do trees work, from start to finish?",
        "The whole lecture as a row of live pages, for a clicker or for reading alone.",
    ),
    "practice": Topic(
        "Study",
        "Practice",
        "Can you work it out?",
        "Endless pencil-and-paper questions, with hints, worked solutions and a sheet to print.",
    ),
}
