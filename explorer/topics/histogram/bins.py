"""Bins: try only the cuts between a few ranges of a number, and see how little gain is lost."""

import math
from textwrap import indent

import numpy as np

from explorer.charts import overlay, style
from explorer.charts.axes import Axis, axis_of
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
from explorer.markup import accent, bold
from explorer.topics.histogram.binning import (
    BIN_COUNTS,
    Binned,
    Binning,
    Family,
    binnable,
    binning,
    by_gain,
)
from explorer.topics.histogram.choices import chosen_feature, chosen_score, none_varies, sampled
from explorer.topics.histogram.first_tree import TAB, class_note, export_after, first_tree
from explorer.trees.arrays import Floats
from explorer.trees.compiled.bins import MAX_BINS
from explorer.views import cache
from explorer.views.blocks import Click, Panel, Transport
from explorer.views.link import Changes
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Choice, Visit, go_to

DOUBLINGS = (2, 4, 8, 16, 32, 64, 128, MAX_BINS)
USUAL_DOUBLING = 2
EXACT, BINNED = {"color": QUIET, "width": 2}, {"color": ACCENT, "width": 2.5, "dash": "dash"}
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
    peaks = [number(study.gain[cut]) for cut in (study.cuts.best, binned.best)]
    return Panel(
        "gains",
        "Gain of each cut at the first tree's root",
        gain_curves(study, binned, visit.size("gains")),
        class_note(study.first),
        key=line_key({"exact": EXACT, "binned": BINNED}),
        description=f"Gain along {name}. The exact and binned peaks are {listing(peaks)}.",
    )


def gain_curves(study: Binning, binned: Binned, size: Size) -> Figure:
    cuts, fit = study.cuts, study.first.fit
    along = axis_of(fit.encoded, cuts.feature, fit.data.train)
    stretches = np.array_split(cuts.curve, min(len(cuts.curve), MOST_POINTS))
    shown = np.array([part[study.gain[part].argmax()] for part in stretches])
    top = (study.gain[cuts.best] or 1) * (1 + 30 / max(size.height - 84, 30))
    x, y = cuts.threshold[binned.edges], study.gain[binned.edges]
    marker = {"color": ACCENT, "size": 9 if len(x) < 32 else 5}
    tips = style.hover([f"gain {number(gain)}" for gain in y])
    traces = [
        _rules(x if len(x) < MOST_RULES else x[:0], top),
        style.line(
            cuts.threshold[shown], study.gain[shown], EXACT, fill="tozeroy", fillcolor=QUIET_WASH
        ),
        style.line(x, y, BINNED, mode="lines+markers", marker=marker, **tips),
        *_peaks(study, binned, along),
    ]
    return style.figure(
        traces,
        xaxis=along.layout(size.width - 80),
        yaxis=style.axis("gain", range=[0, top], nticks=5, fixedrange=True),
        uirevision=cuts.feature,
    )


def _rules(x: Floats, top: float) -> Trace:
    y = np.tile([0, top, np.nan], len(x))
    return style.line(np.repeat(x, 3), y, {"color": FAINT, "width": 1})


def _peaks(study: Binning, binned: Binned, along: Axis) -> list[Trace]:
    """A diamond on the exact search's best cut, and a ring round the binned search's."""
    both = [study.cuts.best, binned.best]
    x, y = study.cuts.threshold[both], study.gain[both]
    x = np.where(np.isfinite(x), x, along.high + along.band / 2)  # "is it missing?"
    share = (x[0] - along.low) / (along.end - along.low)
    side = "right" if share < 0.15 else "left" if share > 0.85 else "center"
    diamond = {"mode": "markers+text", "marker": {"color": INK, "size": 11, "symbol": "diamond"}}
    ring = {"color": ACCENT, "size": 18, "symbol": "circle-open", "line": {"width": 2.5}}
    return [
        haloed(labels([Label(x[0], y[0], number(y[0]), INK, True, f"top {side}")])) | diamond,
        style.dots(x[1:], y[1:], ring, cliponaxis=False),
    ]


def lost_panel(visit: Visit, study: Binning, binned: Binned) -> Panel:
    def clicked(click: Click) -> Changes:
        return {"bins": min(max(round(click.x or 2), 2), MAX_BINS), "step": None}

    losses = (f"{percent(study.lost[bins - 2])} with {bins}" for bins in DOUBLINGS)
    return Panel(
        "lost",
        "Gain lost",
        lost_curve(study, binned, visit.size("lost")),
        on_click=clicked,
        description=f"The gain lost against the number of bins: {', '.join(losses)}.",
    )


def lost_curve(study: Binning, binned: Binned, size: Size) -> Figure:
    """The share of the gain that is lost, against the number of bins."""
    tip = {"hoverinfo": "all", "hovertemplate": "%{x} bins lose %{y:.2%}<extra></extra>"}
    top = max(study.lost.max(), 0.01)
    ticks = [*DOUBLINGS[:-2], DOUBLINGS[-1]] if size.width < 420 else list(DOUBLINGS)
    return style.figure(
        [
            style.line(BIN_COUNTS, study.lost, {"color": INK, "width": 2}, **tip),
            overlay.dot(binned.bins, binned.lost, 13, ACCENT),
        ],
        xaxis=style.axis("bins", type="log", tickvals=ticks, range=[0.25, 2.46], fixedrange=True),
        yaxis=style.axis(
            range=[-0.05 * top, 1.08 * top],
            tickformat=".3~%",
            nticks=5,
            showgrid=True,
            fixedrange=True,
        ),
        hovermode="x",
        clickanywhere=True,
    )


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
    above = (Label(i, rows[i], texts[i], position="top center") for i in range(len(rows) * fits))
    traces = [
        style.boxes(_bars(whole), FAINT, **style.hover(tips)),
        style.boxes(_bars(rows), colour),
        labels(above),
    ]
    top = whole.max() * (1 + 24 / max(size.height - 52, 24))
    return style.figure(
        traces,
        xaxis=style.axis(title, range=[-0.5, len(rows) - 0.5], tickvals=[], fixedrange=True),
        yaxis={"visible": False, "range": [0, top], "fixedrange": True},
        margin={"l": 0, "r": 0, "t": 2, "b": 26},
    )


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
    body = [f"for bins in [None, {bins}]:  # None tries every cut", indent("\n".join(loop), TAB)]
    return fitting_script(fit.data, (fit.spec.features[study.cuts.feature],), [], body, TAB)


LESSON = Lesson("Bins", view, Choice("circles", rows=2500), obstacle, key_settings=("data", "bins"))
