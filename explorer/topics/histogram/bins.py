"""Bins: try only the cuts between a few ranges of a number, and see how little gain is lost.

A cut between two bins also lies between two neighbouring values. So the binned search tries some of
the exact search's cuts, and finds the same gain at each.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.charts import overlay, style
from explorer.charts.axes import Axis, axis_of
from explorer.charts.gains import above, thinned
from explorer.charts.legends import line_key
from explorer.charts.style import (
    ACCENT,
    FAINT,
    INK,
    LINE,
    QUIET,
    QUIET_WASH,
    Box,
    Figure,
    Size,
    Trace,
)
from explorer.charts.text import Label, haloed, labels, literal, shortened, width_of
from explorer.data.dataset import Dataset
from explorer.fitted.boosting import Round
from explorer.fitted.scripts import construction, fitting_script
from explorer.formats import count, listing, number, percent
from explorer.lazy import lazy
from explorer.markup import accent, bold
from explorer.topics.histogram.first_tree import (
    chosen_feature,
    class_note,
    export_after,
    first_tree,
    histogram,
    none_varies,
    root_rows,
    sampled,
)
from explorer.trees.arrays import Floats, Integers
from explorer.trees.candidates import FeatureCuts, NodeRows, cuts_of, rank_features
from explorer.trees.compiled.bins import MAX_BINS, bin_columns
from explorer.trees.compiled.columns import Columns
from explorer.trees.impurity import TIE
from explorer.trees.questions import Question, question_at
from explorer.trees.targets import Target
from explorer.trees.tree import ROOT
from explorer.views import cache
from explorer.views.blocks import Click, Panel, Transport
from explorer.views.ensemble_panels import chosen_score
from explorer.views.link import Changes
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, go_to

BIN_COUNTS = np.arange(2, MAX_BINS + 1)
DOUBLINGS = (2, 4, 8, 16, 32, 64, 128, MAX_BINS)
USUAL_DOUBLING = 2
EXACT, BINNED = {"color": QUIET, "width": 2}, {"color": ACCENT, "width": 2.5, "dash": "dash"}
RULE = {"color": FAINT, "width": 1}
FAMILY_COLOURS = (LINE, ACCENT, QUIET)
MOST_POINTS, MOST_RULES = 1000, 64


def view(visit: Visit) -> View:
    data = sampled(visit)
    if trouble := obstacle(data):
        return none_varies(trouble)
    spec, names = first_tree(data, tuple(data.X), max_leaf_nodes=2), numbers(data)
    score = chosen_score(visit)
    first = Round(cache.ensemble(data, spec), 1, score)
    ranked = cache.about(data, ("by gain", score), lambda: by_gain(first, names))
    name = chosen_feature(visit, ranked)
    study = cache.about(data, ("bins", name, score), lambda: binning(first, name))
    binned = study.with_bins(chosen_bins(visit))
    # On the feature that was cut, each bin would go whole to one child.
    other = next((other for other in ranked if other != name), name)
    family = study.family(binned, spec.features.index(other))
    stump = cache.ensemble(data, first_tree(data, (name,), max_leaf_nodes=2, max_bins=binned.bins))
    return View(
        say=describe(study, binned, family),
        grid='"gains gains lost" 2fr "parent smaller sibling" 1fr / 1fr 1fr 1fr',
        panels=[
            gain_panel(visit, study, binned, name),
            lost_panel(visit, study, binned),
            *family_panels(visit, family, other),
        ],
        script=script(study, binned.bins),
        models={"The binned cut": export_after(stump, 1)},
    )


def numbers(data: Dataset) -> list[str]:
    return cache.about(data, "binnable", lambda: binnable(data))


def obstacle(data: Dataset) -> str:
    return "" if numbers(data) else "It needs a feature that is a number."


def chosen_bins(visit: Visit) -> int:
    """The number of bins. The transport doubles it, and the slider reaches the numbers between."""
    last = len(DOUBLINGS) - 1
    usual = DOUBLINGS[visit.link.whole("step", 0, last, USUAL_DOUBLING)]
    tip = "The most ranges that a number is cut into, of about equally many rows (`max_bins`)."
    bins = visit.sidebar.slider("Bins", "bins", range(2, MAX_BINS + 1), usual, ["step"], help=tip)
    nearest = round(math.log2(bins)) - 1
    visit.header.add(Transport("Doubling", nearest, last, lambda step: go_to(step, ["bins"])))
    return bins


class Binned(NamedTuple):
    """The search on one feature with at most this many bins."""

    bins: int
    edges: Integers  # the cuts between bins, by rising threshold
    tried: int  # those, and "is it missing?" if there are gaps
    best: int
    lost: float  # the share of the exact search's gain


class Family(NamedTuple):
    """Three histograms of one feature, each as [rows, G or H; bin]."""

    feature: int
    has_gaps: bool  # if so, the last bin holds them
    parent: Floats
    smaller: Floats

    @property
    def sibling(self) -> Floats:
        return self.parent - self.smaller


@dataclass(frozen=True, eq=False)
class Binning:
    """The exact search on one feature. A cut is named by its place in `cuts`."""

    first: Round
    rows: NodeRows
    cuts: FeatureCuts
    gain: Floats  # [cut]

    @lazy
    def lost(self) -> Floats:
        """The share of the exact gain that is lost with each of `BIN_COUNTS`."""
        return np.array([self.with_bins(bins).lost for bins in BIN_COUNTS.tolist()])

    def with_bins(self, bins: int) -> Binned:
        cuts, tops = self.cuts, self._bins(self.cuts.feature, bins).values
        edges = cuts.curve[np.searchsorted(cuts.threshold[cuts.curve], tops[:-1])]
        tried = np.concatenate([edges, cuts.distinct[len(cuts.curve) :]])
        most, found = self.gain[cuts.best], self.gain[tried].max()
        best = int(tried[(self.gain[tried] >= found - TIE * most).argmax()])
        lost = 1 - found / most if found < most * (1 - TIE) else 0.0
        return Binned(bins, edges, len(tried), best, float(lost))

    def question(self, cut: int) -> Question:
        return question_at(self.cuts.stump(cut), ROOT)

    def family(self, binned: Binned, feature: int) -> Family:
        """A feature's histograms before and after the best binned cut."""
        stump, (y, weight, _) = self.cuts.stump(binned.best), self.rows.target
        inside = stump.apply(self.rows.X) == min(stump.children(ROOT), key=stump.rows.__getitem__)
        ranks = self._bins(feature, binned.bins).ranks[:, 0].astype(np.intp)
        size, has_gaps = int(ranks.max()) + 1, bool(np.isnan(self.rows.X[:, feature]).any())
        smaller = histogram(ranks[inside], Target(y[inside], weight[inside], 0), size)
        return Family(feature, has_gaps, histogram(ranks, self.rows.target, size), smaller)

    def _bins(self, feature: int, bins: int) -> Columns:
        return bin_columns(self.rows.X[:, [feature]], self.rows.categorical[[feature]], bins)


def binning(first: Round, name: str) -> Binning:
    rows, feature = root_rows(first), first.fit.encoded.schema.index(name)
    alone = rows._replace(X=rows.X[:, [feature]], categorical=rows.categorical[[feature]])
    cuts = cuts_of(alone, feature)
    return Binning(first, rows, cuts, cuts.gain * rows.target.weight.sum())


def binnable(data: Dataset) -> list[str]:
    """The numbers and dates that vary among the training rows."""
    ordered = data.X_train.select_dtypes(["number", "datetime", "datetimetz"])
    return [name for name, column in ordered.items() if column.min() < column.max()]


def by_gain(first: Round, names: list[str]) -> list[str]:
    """These features, starting with the one whose best cut gains most."""
    rows, features = root_rows(first), first.fit.spec.features
    # A Newton search passes over features that cannot win. Without a penalty it is otherwise equal.
    gain = rank_features(rows._replace(settings=rows.settings._replace(newton=False))).gain
    return sorted(names, key=dict(zip(features, -gain, strict=True)).__getitem__)


def describe(study: Binning, binned: Binned, family: Family) -> tuple[str, str]:
    cuts, wording = study.cuts, study.first.member.wording
    best = accent(wording.question(study.question(binned.best)))
    found, most = number(study.gain[binned.best]), number(study.gain[cuts.best])
    between = count(len(binned.edges), "cut")
    gaps = ", as well as “is it missing?”" if binned.tried > len(binned.edges) else ""
    if binned.tried == len(cuts.distinct):
        tried = f"Each value has its own bin, which leaves {between} to try{gaps}."
    else:
        filled = len(binned.edges) + 1
        bins = f"{filled} bins" + (f" of the {binned.bins} allowed" if filled < binned.bins else "")
        tried = f"{bins} leave {bold(between)} to try instead of {len(cuts.curve):,}{gaps}."
    lost = f"against {most}: {bold(percent(binned.lost) + ' lost')}" if binned.lost else ""
    counted, spared = family.smaller[0].sum(), family.sibling[0].sum()
    return (
        f"{tried} The best, {best}, gains {found}{' ' + lost if lost else ': nothing is lost'}.",
        f"After that cut only the smaller child's {count(counted, 'row')} "
        f"{'is' if counted == 1 else 'are'} added up. "
        f"The other {spared:,.0f} cost one subtraction a bin.",
    )


def gain_panel(visit: Visit, study: Binning, binned: Binned, name: str) -> Panel:
    """The gain of every exact cut along the feature, and of the cuts between its bins."""
    cuts, gain, fit, size = study.cuts, study.gain, study.first.fit, visit.size("gains")
    along = axis_of(fit.encoded, cuts.feature, fit.data.train)
    shown = thinned(cuts.curve, gain, MOST_POINTS)
    top = (gain[cuts.best] or 1) * (1 + 30 / max(size.height - 84, 30))
    x, y = cuts.threshold[binned.edges], gain[binned.edges]
    ruled = x if len(x) < MOST_RULES else x[:0]
    marker = {"color": ACCENT, "size": 9 if len(x) < 32 else 5}
    tips = style.hover([f"gain {number(each)}" for each in y])
    traces = [
        style.line(ruled.repeat(3), np.tile([0, top, np.nan], len(ruled)), RULE),
        style.line(cuts.threshold[shown], gain[shown], EXACT, fill="tozeroy", fillcolor=QUIET_WASH),
        style.line(x, y, BINNED, mode="lines+markers", marker=marker, **tips),
        *_peaks(study, binned, along),
    ]
    across = along.layout(size.width - 80)
    up = style.axis("gain", range=[0, top], nticks=5, fixedrange=True)
    figure = style.figure(traces, xaxis=across, yaxis=up, uirevision=cuts.feature)
    peaks = [number(gain[cut]) for cut in (cuts.best, binned.best)]
    about = f"Gain along {name}. The exact and binned peaks are {listing(peaks)}."
    title, key = "Gain of each cut at the first tree's root", {"exact": EXACT, "binned": BINNED}
    return Panel("gains", title, figure, class_note(study.first), None, line_key(key), about)


def _peaks(study: Binning, binned: Binned, along: Axis) -> list[Trace]:
    """A diamond on the exact search's best cut, and a ring round the binned search's."""
    both = [study.cuts.best, binned.best]
    x, y = study.cuts.threshold[both], study.gain[both]
    x = np.where(np.isfinite(x), x, along.high + along.band / 2)  # "is it missing?"
    label = Label(x[0], y[0], number(y[0]), INK, True, above(x[0], along.low, along.end))
    diamond = {"mode": "markers+text", "marker": {"color": INK, "size": 11, "symbol": "diamond"}}
    ring = style.rings(x[1:], y[1:], 18, 2.5) | {"cliponaxis": False}
    return [haloed(labels([label])) | diamond, ring]


def lost_panel(visit: Visit, study: Binning, binned: Binned) -> Panel:
    """The share of the gain that is lost, against the number of bins."""

    def clicked(click: Click) -> Changes:
        return {"bins": min(max(round(click.x or 2), 2), MAX_BINS), "step": None}

    tip, top = style.tooltip("%{x} bins lose %{y:.2%}"), max(study.lost.max(), 0.01)
    curve = style.line(BIN_COUNTS, study.lost, {"color": INK, "width": 2}, **tip)
    ticks = [*DOUBLINGS[:-2], DOUBLINGS[-1]] if visit.size("lost").width < 420 else list(DOUBLINGS)
    figure = style.clickable_curves(
        [curve, overlay.dot(binned.bins, binned.lost, 13, ACCENT)],
        style.axis("bins", type="log", tickvals=ticks, range=[0.25, 2.46]),
        style.axis(range=[-0.05 * top, 1.08 * top], tickformat=".3~%", nticks=5),
    )
    losses = (f"{percent(study.lost[bins - 2])} with {bins}" for bins in DOUBLINGS)
    about = f"The gain lost against the number of bins: {', '.join(losses)}."
    return Panel("lost", "Gain lost", figure, on_click=clicked, description=about)


def family_panels(visit: Visit, family: Family, name: str) -> list[Panel]:
    members = {
        "parent": ("Parent", family.parent),
        "smaller": ("− smaller child", family.smaller),
        "sibling": ("= its sibling", family.sibling),
    }
    panels = []
    for (place, (title, sums)), colour in zip(members.items(), FAMILY_COLOURS, strict=True):
        size, gaps = visit.size(place), ", then gaps" * family.has_gaps
        axis = literal(f"bins of {shortened(name, size.width - 150)}{gaps}")
        bars = histogram_bars(family, sums, colour, axis, size)
        heights = listing([f"{rows:.0f}" for rows in sums[0]], most=17)
        about = f"The rows in each bin of {name}: {heights}."
        panels.append(Panel(place, title, bars, count(sums[0].sum(), "row"), description=about))
    return panels


def histogram_bars(family: Family, sums: Floats, colour: str, title: str, size: Size) -> Figure:
    """One of the family's histograms, in front of the parent's. Bars count rows."""
    whole, rows = family.parent[0], sums[0]
    names = [f"bin {i + 1}" for i in range(len(rows) - family.has_gaps)] + ["missing"]
    tips = [
        f"{name}: {count(n, 'row')}<br>G = {number(g * (n > 0))}, H = {number(h * (n > 0))}"
        for name, (n, g, h) in zip(names, sums.T, strict=False)
    ]
    texts = [f"{n:,.0f}" for n in rows]
    fits = (width_of(f"{whole.max():,.0f}") + 2) * len(rows) < size.width
    counts = (Label(i, rows[i], texts[i], position="top center") for i in range(len(rows) * fits))
    traces = [
        style.boxes(_bars(whole), FAINT, **style.hover(tips)),
        style.boxes(_bars(rows), colour),
        labels(counts),
    ]
    top = whole.max() * (1 + 24 / max(size.height - 52, 24))
    across = style.axis(title, range=[-0.5, len(rows) - 0.5], tickvals=[])
    up = {"visible": False, "range": [0, top]}
    return style.fixed(traces, across, up, margin={"l": 0, "r": 0, "t": 2, "b": 26})


def _bars(heights: Floats) -> list[Box]:
    half = 0.44 if len(heights) < MOST_RULES else 0.5
    return [Box(i - half, i + half, 0, height) for i, height in enumerate(heights)]


def script(study: Binning, bins: int) -> str:
    fit = study.first.fit
    loop = [
        construction(fit.spec, max_bins="bins"),
        f"tree = model.fit(X, y).estimators_[{study.first.score}]",
        'print(bins, "bins gain", tree.tree_.nodes["gain"][0])',
        "print(explorer.export_text(tree))",
    ]
    body = [f"for bins in [None, {bins}]:  # None tries every cut"]
    return fitting_script(fit.data, (fit.spec.features[study.cuts.feature],), body, loop=loop)


LESSON = Lesson("Bins", view, Choice("circles", rows=2500), obstacle, key_settings=("data", "bins"))
