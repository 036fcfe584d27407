"""From a link to its view: choose the lesson, find its data, run it, and frame what it returns."""

from collections.abc import Mapping
from dataclasses import replace

from explorer.charts.style import Size
from explorer.views import offers, settings, sources, tabs
from explorer.views.link import Link
from explorer.views.sources import OF_DATA, OF_FEATURES
from explorer.views.topic import Lesson, Topic
from explorer.views.view import Frame, View
from explorer.views.visit import Choice, Context, Visit


class LessonError(Exception):
    """A fault in a lesson. Its `view` has the controls so far, with which to get away from it."""

    def __init__(self, view: View) -> None:
        super().__init__(f"{view.frame.link} could not be drawn")
        self.view = view


def view_of(topic: Topic, link: Link, context: Context) -> View:
    """The view of a link to this topic's page."""
    visit, lessons = Visit(link, context), topic.lessons
    # Unless the link names a lesson, the first that can use the visitor's data is open.
    name = link.choice("lesson", lessons, "") or next(iter(_served(visit, lessons) or lessons))
    lesson = lessons[name]

    def dropped_for(other: str) -> list[str]:
        return _dropped_between(visit, lesson, lessons[other])

    def redraw(link: Link, sizes: Mapping[str, Size]) -> View:
        return view_of(topic, link, replace(context, sizes=sizes, deadline=None))

    def framed(view: View) -> View:
        below = tabs.of(topic, view, link)
        frame = Frame(link, topic.question, visit, below, lesson.key_settings, redraw)
        return replace(view, frame=frame)

    switches = len(lessons) > 1 and not context.on_tour
    if switches:
        titles = {name: lesson.title for name, lesson in lessons.items()}
        visit.header.segments("Lesson", "lesson", titles, name, dropped_for, unlabelled=True)
    if own := lesson.own_data(link):
        stay = {"lesson": name} if len(lessons) > 1 else {}
        if not settings.picker(visit, own):
            return framed(offers.for_missing_data(visit, own, stay))
        if obstacle := _obstacle(visit, lesson):
            others = {
                lessons[other].title: dict.fromkeys(dropped_for(other)) | {"lesson": other}
                for other in (_served(visit, lessons) if switches else ())
            }
            return framed(offers.for_unsuitable_data(visit, obstacle, others, own, stay))
        settings.load_data(visit, own, lesson.decides)
    try:
        return framed(lesson.view(visit))
    except Exception as fault:
        raise LessonError(framed(View(say=()))) from fault


def _obstacle(visit: Visit, lesson: Lesson) -> str:
    picked = sources.picked(visit)
    return lesson.obstacle(sources.dataset(visit, Choice(picked))) if picked else ""


def _served(visit: Visit, lessons: Mapping[str, Lesson]) -> list[str]:
    """The lessons that the visitor's data can serve. None, if they have none at hand."""
    if len(lessons) < 2 or sources.picked(visit) not in sources.titles(visit):
        return []
    return [name for name, lesson in lessons.items() if not _obstacle(visit, lesson)]


def _dropped_between(visit: Visit, here: Lesson, there: Lesson) -> list[str]:
    """The link's values that mean nothing after a move from one lesson to another."""
    dropped = ["step", "node", *here.own_settings, *there.own_settings]
    same_data = sources.picked(visit) or here.own_data(visit.link) == there.own_data(visit.link)
    return dropped if same_data else [*dropped, *OF_DATA, *OF_FEATURES]
