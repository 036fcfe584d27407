"""One question with its answer box. The link holds the answers, and the browser tab the score."""

from functools import partial
from typing import NamedTuple
from urllib.parse import urljoin

from explorer.course.practice import drawing, marking
from explorer.course.practice.drawing.display import Display
from explorer.course.practice.exercise import Amount, Exercise, Part, Pick
from explorer.course.practice.marking import Mark, Outcome
from explorer.course.practice.pictures import Picture, Plot
from explorer.course.practice.score import Score, score_in
from explorer.course.practice.topics import LAST_SEED, MIXED, TOPICS, Number, exercise
from explorer.course.practice.worksheet import MOST_QUESTIONS
from explorer.markup import bold, plain, quiet
from explorer.views import actions
from explorer.views.actions import Effect, State
from explorer.views.blocks import Anchor, Block, Click, Control, Panel, Transport, Widget, Words
from explorer.views.controls import Group
from explorer.views.link import Changes, Link
from explorer.views.topic import Lesson
from explorer.views.view import View
from explorer.views.visit import Visit

ANSWERS = ("answer", "answer2", "answer3")
HELPS = ("", "hint", "solution")
OF_QUESTION = ("help", *ANSWERS)


def view(visit: Visit) -> View:
    titles = {MIXED: "All topics in turn"} | {name: t.title for name, t in TOPICS.items()}
    row = visit.header.group("row", "practice-choice")
    topic = row.select("Topic", "topic", titles, MIXED, OF_QUESTION, width=290)
    seed = row.number("Question", "seed", range(1, LAST_SEED + 1), 1, OF_QUESTION, width=150)
    row.add(transport(visit, topic, seed))

    attempt, score = Attempt(Number.of(topic, seed), visit.link), score_in(visit.context.kept)
    asked, title = attempt.exercise, TOPICS[attempt.number.topic].title
    right = Group(visit.link, "column", "practice-answer", share=0.4)
    right.html(f'<p class="standing">{bold(title)}{quiet(score.summary)}</p>')
    pictures = zip(("picture", "second"), asked.pictures, strict=False)
    return View(
        say=[asked.given, asked.task],
        grid='"picture second" 1fr / 5fr 6fr' if asked.pictures[1:] else '"picture" 1fr / 1fr',
        panels=[panel(visit, attempt, name, picture) for name, picture in pictures],
        right=right.add(answer_box(attempt)),
        extras={
            "Score": lambda: score_tab(visit, score),
            "Share and print": lambda: share_tab(visit, topic, seed),
        },
    )


class Attempt(NamedTuple):
    """A question, and the link with the learner's answers to it."""

    number: Number
    link: Link

    @property
    def exercise(self) -> Exercise:
        return exercise(self.number)

    @property
    def answers(self) -> list[str]:
        return [self.link.text(name) for name in ANSWERS[: len(self.exercise.parts)]]

    @property
    def marks(self) -> list[Mark]:
        return marking.mark_all(self.exercise, self.answers)

    @property
    def help(self) -> str:
        """The help on screen, which is one of HELPS. A right answer opens the solution."""
        is_right = marking.overall(self.marks) == Outcome.RIGHT
        return "solution" if is_right else self.link.choice("help", HELPS, "")


def submit(number: Number, answers: Changes, now: State) -> Effect:
    """Put the answers in the link, and score them."""
    changes = {name: text or None for name, text in answers.items()}
    score = score_in(now.kept)
    if now.link.text("help") == "solution":  # a link can open on it
        score = score.after_solution(number)
    outcome = marking.overall(Attempt(number, now.link.changed(changes)).marks)
    return Effect(changes, {"score": score.after_answer(number, outcome)})


def show_help(number: Number, level: str, changes: Changes, now: State) -> Effect:
    """Make these changes and open this level of help. The score records a shown solution."""
    keep = {"score": score_in(now.kept).after_solution(number)} if level == "solution" else {}
    return Effect({**changes, "help": level or None}, keep)


def transport(visit: Visit, topic: str, seed: int) -> Transport:
    """A step for each question, and while presenting, for its hint and its solution too."""
    helps = HELPS if visit.presenting else HELPS[:1]

    def go(step: int) -> actions.Outcome:
        new, level = step // len(helps) + 1, helps[step % len(helps)]
        changes = {} if new == seed else {"seed": new, **dict.fromkeys(OF_QUESTION)}
        return partial(show_help, Number.of(topic, new), level, changes)

    step = (seed - 1) * len(helps) + helps.index(visit.link.choice("help", helps, ""))
    return Transport("Step", step, LAST_SEED * len(helps) - 1, go, group=len(helps))


def panel(visit: Visit, attempt: Attempt, name: str, picture: Picture) -> Panel:
    """A picture of the question. If it shows the options, a click on one answers."""

    def clicked(click: Click) -> actions.Outcome:
        option = click.item
        if isinstance(picture, Plot) and click.x is not None and click.y is not None:
            option = picture.nearest_cut(click.x, click.y)
        if option is None:
            return None
        return partial(submit, attempt.number, {"answer": int(option) + 1})

    part, note, on_click = attempt.exercise.parts[0], "", None
    display = Display(visit.size(name), solved=attempt.help == "solution")
    if isinstance(part, Pick) and drawing.takes_clicks(picture):
        chosen = marking.read_pick(part, attempt.answers[0])
        display = display._replace(chosen=chosen, best=part.best)
        note, on_click = "click to answer", clicked
    figure, legend = drawing.draw(picture, display), drawing.legend(picture)
    return Panel(name, picture.title, figure, note, on_click, legend, picture.description)


def answer_box(attempt: Attempt) -> Group:
    """The form for the answers. It is named after the question, so that a new one starts empty."""
    number, asked = attempt.number, attempt.exercise
    form = Group(attempt.link, "form", number.query)
    form.group("row", align="bottom").add(*map(field, ANSWERS, asked.parts, attempt.answers))

    def check(answers: Changes) -> actions.Outcome:
        return partial(submit, number, answers)

    row = form.group("row")
    row.add(Control("button", "Check", "Check", act=check, look={"primary": True}))
    # A button each, so that a double click on the first cannot give the answer away.
    for level in HELPS[1:]:
        is_open = HELPS.index(attempt.help) >= HELPS.index(level)
        row.button(level.capitalize(), partial(show_help, number, level, {}), disabled=is_open)
    row.add(Anchor("Open the lesson", Link.parse(asked.lesson), new_tab=True))
    form.html(f'<div class="feedback" role="status">{feedback(attempt)}</div>')
    return form


def field(name: str, part: Part, text: str) -> Control:
    if isinstance(part, Amount):
        return Control("text", name, part.label, text)
    titles = {str(i): option.title for i, option in enumerate(part.options, 1)}
    return Control("radio", name, part.label, text if text in titles else None, choices=titles)


def feedback(attempt: Attempt) -> str:
    """HTML with the mark for each answer, and then the hint or the solution if one is open."""
    asked, lines = attempt.exercise, []
    if any(attempt.answers):
        for part, (outcome, remark) in zip(asked.parts, attempt.marks, strict=True):
            which = f"{plain(part.label)}: " if asked.parts[1:] else ""
            said = f"{which}{bold(outcome.value)} {plain(remark)}"
            lines.append(f'<p class="mark {outcome.name.lower()}">{said}</p>')
    if attempt.help == "solution":
        return "".join([*lines, *(f"<div>{line}</div>" for line in asked.solution)])
    if attempt.help == "hint":
        lines.append(f"<p>{bold('Hint.')} {asked.hint}</p>")
    if any(isinstance(part, Amount) for part in asked.parts):
        lines.append(f'<p class="quiet">{marking.FORMS}</p>')
    return "".join(lines)


def score_tab(visit: Visit, score: Score) -> list[Block]:
    row = Group(visit.link, "row")
    row.button("Clear the score", Effect(keep={"score": Score()}), disabled=not score.results)
    row.add(Words("caption", "Each question counts once. The score belongs to this browser tab."))
    return [Words("html", score.by_topic), row]


def share_tab(visit: Visit, topic: str, seed: int) -> list[Block]:
    count = visit.link.whole("count", 1, MOST_QUESTIONS, len(TOPICS))
    sheet = {"path": "sheet", "topic": topic, "seed": seed, "count": count, "most": MOST_QUESTIONS}
    return [
        Words("markdown", "This link gives everyone the same question, without your answer."),
        Words("code", urljoin(visit.context.address, f"practice?topic={topic}&seed={seed}")),
        Words("markdown", "A sheet starts at this question. Open it in a browser to print it."),
        Widget("sheets", "sheets", sheet, lambda e: {"count": e["count"]}, fills_width=True),
    ]


LESSON = Lesson("Practice", view, modes=["topic=cut&answer=1&help=solution"])
