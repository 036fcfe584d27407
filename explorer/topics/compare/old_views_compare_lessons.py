"""The Compare lessons. Each draws the results so far, and returns what the tabs need."""

from dataclasses import replace
from statistics import fmean

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from explorer.charts.legends import class_key, dot_key, line_key
from explorer.charts.projecting import MARKERS
from explorer.charts.surface import Surface
from explorer.fitted.scoring import error_name, error_text
from explorer.formats import count, listing, number
from explorer.markup import capital, quiet
from explorer.topics.compare import old_figures_comparison as figures
from explorer.topics.compare import old_figures_diagnostics as diagnostics
from explorer.topics.compare import old_figures_scoreboards as scoreboards
from explorer.topics.compare import old_lessons_comparison as words
from explorer.topics.compare import old_lessons_comparison_scripts as scripts
from explorer.topics.compare import old_studies_comparison as comparison
from explorer.topics.compare import old_studies_tuning as tuning
from explorer.topics.compare.old_studies_duels import duels
from explorer.topics.compare.old_studies_entrants import TITLES, TREES, EnsembleEntry, Entry
from explorer.topics.compare.old_studies_peers import broken_libraries, missing_libraries
from explorer.topics.compare.old_views_comparing import Field, choose, chosen, outcomes_on, saved
from explorer.trees.arrays import Floats
from explorer.ui import cached, link, presenting, stage
from explorer.ui.saving import Shown
from explorer.ui.stage import Panel
from explorer.ui.views import ensemble_panels

SHAPES = """
    "legend legend legend legend legend" auto
    "tree bagging adaboost histogram curves" 1fr
    "pruned forest boosting linear curves" 1fr / 4fr 4fr 4fr 4fr 7fr"""
THUMBNAIL_POINTS, THUMBNAIL_PIXELS, THUMBNAIL_TINT = 250, 110, 0.7


def shapes(
    field: Field, plotted: tuple[str, ...], header: DeltaGenerator, more: DeltaGenerator
) -> Shown:
    data, entries = field.data, field.entries
    rounds = ensemble_panels.chosen_round(header, "Tree", TREES, TREES)
    lit = chosen(entries)
    row = ensemble_panels.slice_row(field.encoded, plotted, more)
    whole = ensemble_panels.surface(field.encoded, plotted, row)
    plane = Surface(
        replace(whole.scatter, most=THUMBNAIL_POINTS),
        whole.through,
        THUMBNAIL_PIXELS,
        THUMBNAIL_TINT,
    )
    axes = f"{plane.scatter.x.title} across, {plane.scatter.y.title} up"
    if data.is_regression and not plane.is_line:
        axes += f", {data.y.name} low in purple and high in yellow"
    note = ", ".join(filter(None, [axes, ensemble_panels.slice_note(plane, row)]))
    note += f"; the number is the model’s {error_name(data, 'test')}"
    errors = "; ".join(f"{e.title} {error_text(data, e.error_at(rounds))}" for e in entries)
    stage.say(*words.describe_round(entries, rounds, lit))
    stage.show(
        SHAPES,
        Panel("legend", "Training rows", "", note, key=class_key(data.classes)),
        *_thumbnails(field, plane, rounds, lit),
        Panel(
            "curves",
            capital(error_name(data, "test")),
            figures.error_by_trees(entries, rounds, lit.key, stage.size("curves")),
            "boosters add a tree a class" if comparison.trees_a_round(data) > 1 else "",
            ensemble_panels.clicked_round,
            line_key({"does not add trees": figures.LEVEL}),
            description=f"Test error against trees. At {count(rounds, 'tree')}: {errors}.",
        ),
    )
    return saved(scripts.errors_script(entries, rounds), entries, rounds)


def _thumbnails(field: Field, plane: Surface, rounds: int, lit: Entry) -> list[Panel]:
    scale = 0.55 * (MARKERS if presenting.is_on() else 1)
    points, panels = plane.stamp(stage.size("tree"), scale), {}
    for entry in field.entries:
        key, error = entry.key, error_text(field.data, entry.error_at(rounds))
        outcomes = outcomes_on(entry, plane.grid, rounds)
        panels[key] = Panel(
            key,
            entry.title.replace("Histogram boosting", "Histogram"),
            figures.thumbnail(plane, outcomes, points, stage.size(key), entry is lit),
            error,
            lambda _, key=key: link.write(model=key),  # type: ignore[misc]
            description=f"What {entry.title} predicts over the two axes. Test error: {error}.",
        )
    absent = "Its first stump is no better than chance, so it has nothing to boost."
    absent = "It predicts only classes." if field.data.is_regression else absent
    reason = quiet("Waiting…" if field.arrivals.waiting else absent)
    return [panels.get(key) or Panel(key, title, reason) for key, title in TITLES.items()]


def scores(field: Field, folds: int) -> Shown:
    data = field.data

    def validate(entry: Entry) -> Floats:
        return comparison.cross_validate(comparison.folds_of(field.encoded, folds), entry.entrant)

    sentence = st.container()
    runs = field.may_run("folds", f"Cross-validate: {folds} more fits of each model")
    errors = field.study(("folds", folds), field.entries, validate) if runs else {}
    ranked = comparison.standings(field.entries, errors)
    lit = chosen(field.entries, ranked[0].entry.key) if errors else chosen(field.entries)
    board = scoreboards.leaderboard(ranked, lit.key, stage.size("board"))
    key = dot_key({"within the noise (≈)": True, "behind": False}) if errors else ""
    with sentence:
        stage.say(*words.describe_standings(ranked, field.arrivals.waiting))
    if data.is_regression:
        grid = '"board fit" 1fr / 3fr 2fr'
    elif len(data.classes) > 4:
        grid = '"board roc confusion" 1fr / 6fr 3fr 4fr'
    else:
        grid = '"board roc" 1fr "board confusion" 1fr / 2fr 1fr'
    title, note = ("Leaderboard", "mean ± 1 SD") if errors else ("Unranked", "a single split")
    stage.show(
        grid,
        Panel("board", title, board, note, choose, key),
        *(
            [_fit_panel(lit)]
            if data.is_regression
            else [_roc_panel(field, lit), _confusion_panel(lit)]
        ),
    )
    return saved(scripts.folds_script(field.entries, folds), field.entries)


def _fit_panel(entry: Entry) -> Panel:
    figure = diagnostics.predicted_against_actual(entry, stage.size("fit"))
    rows, error = count(len(entry.data.test), "test row"), number(entry.error)
    about = f"Predicted against actual for {rows}, which miss the diagonal by {error} (RMS)."
    return Panel(
        "fit", entry.title, figure, "predicted against actual, test rows", description=about
    )


def _roc_panel(field: Field, entry: Entry) -> Panel:
    classes, curves = field.data.classes, comparison.roc_curves(entry)
    if not curves:
        return Panel(
            "roc", "ROC", quiet("The test rows are all of one class, so there is no curve.")
        )
    many, area = len(classes) > 2, number(fmean(curve.area for curve in curves))
    others = [] if many else [roc for e in field.entries for roc in comparison.roc_curves(e)]
    positive = "each class against the rest" if many else f"for {classes[1]}"
    return Panel(
        "roc",
        "ROC by class" if many else "ROC",
        diagnostics.roc_chart(curves, others, many),
        f"mean area {area}" if many else f"area {area}, {positive}",
        key=class_key(classes) if many else line_key({"other models": diagnostics.OTHERS}),
        description=f"ROC of {entry.title} on the test rows, {positive}. The area is {area}.",
    )


def _confusion_panel(entry: Entry) -> Panel:
    classes, counts = entry.data.classes, comparison.confusion(entry)
    right = (f"{counts[i, i]} of {counts[i].sum()} {name}" for i, name in enumerate(classes))
    return Panel(
        "confusion",
        entry.title,
        diagnostics.confusion_chart(counts, classes, stage.size("confusion")),
        f"on {count(int(counts.sum()), 'test row')}",
        description=f"A confusion matrix. It gets right {listing([*right], most=12)}.",
    )


def tuned(field: Field) -> Shown:
    defaults = [entry for entry in field.entries if entry.key in tuning.GRIDS]
    sentence, folds = st.container(), f"{tuning.FOLDS} folds of the training rows"
    runs = field.may_run("tuning", "Tune: about 70 more fits")
    tunings = [*(field.study("tuning", defaults, tuning.tune) if runs else {}).values()]
    with sentence:
        if tunings and not field.arrivals.waiting:
            stage.say(*words.describe_tuning(tunings, chosen([t.default for t in tunings])))
        else:
            stage.say(f"Tuning tries a grid of settings on {folds}.")
    if not defaults:
        return Shown("", {})
    lit = chosen(defaults).key
    tried = Panel("tried", "Every setting tried", quiet("None yet."))
    if tunings:
        figure = scoreboards.trials_board(tunings, lit, stage.size("tried"))
        tried = Panel("tried", tried.title, figure, f"on {folds}", choose)
    figure = scoreboards.tuned_board(defaults, tunings, lit, stage.size("tested"))
    key = dot_key({"default": False, "tuned": True})
    stage.show(
        '"tried tested" 1fr "settings settings" auto / 1fr 1fr',
        tried,
        Panel("tested", "On the test rows", figure, "a single split", choose, key),
        Panel("settings", "", words.tuning_table(defaults, tunings, lit)),
    )
    winners = [t.tuned for t in tunings]
    return saved(scripts.tuning_script(defaults, winners), winners or defaults)


def rules(field: Field) -> Shown:
    data, entries = field.data, field.entries
    lit = chosen(entries)
    what = ("trail", *field.encoded.schema.names)
    trail = cached.about(data, what, lambda: comparison.pruning_trail(field.encoded))
    looks = {"one tree, pruned back": figures.TRAIL}
    looks |= {"as trees are added": figures.GROWTH} if isinstance(lit, EnsembleEntry) else {}
    points = (f"{e.title}, {e.rules:,} and {error_text(data, e.error)}" for e in entries)
    stage.say(*words.describe_rules(entries, lit))
    stage.show(
        '"price reading" 1fr / 4fr 3fr',
        Panel(
            "price",
            "In what sense interpretable?",
            figures.error_by_rules(entries, trail, lit.key, stage.size("price")),
            "",
            choose,
            line_key(looks),
            f"Rules to read and test error: {'; '.join(points)}.",
        ),
        Panel("reading", lit.title, words.rules_table(lit), "what there is to read"),
    )
    return saved(scripts.errors_script(entries), entries)


def peers(field: Field) -> Shown:
    ours, sentence = [entry for entry in field.entries if entry.trees], st.container()
    runs = field.may_run("peers", "Fit the other libraries’ models")
    results = field.study("peers", ours, duels) if runs else {}
    found = [duel for by_library in results.values() for duel in by_library.values() if duel]
    with sentence:
        stage.say(*words.describe_duels(found))
    panels = [Panel("agree", "Ours", words.models_table(ours))]
    if found:
        lit, key = link.text("model"), dot_key({"ours": True, "scikit-learn, or as named": False})
        left = scoreboards.scores_board(found, lit, stage.size("agree"))
        right = scoreboards.times_board(found, lit, stage.size("speed"))
        panels = [
            Panel("agree", "Score and agreement", left, "", choose, key),
            Panel("speed", "Time", right, "on this machine, one thread each", choose),
        ]
    broken = broken_libraries() if runs else []  # asking imports them, which takes a moment
    stage.show(
        f'"agree {panels[-1].name}" 1fr "notes notes" auto / 1fr 1fr',
        *panels,
        Panel("notes", "", words.duel_notes(field.data, results, missing_libraries(), broken)),
    )
    return saved(scripts.peers_script(ours), ours)
