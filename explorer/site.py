"""Every page, in the order of the navigation, and the view of any link."""

from dataclasses import replace
from typing import TYPE_CHECKING

from explorer import topics
from explorer.course import practice, tour
from explorer.views.link import Link
from explorer.views.view import View
from explorer.views.visit import Context

if TYPE_CHECKING:
    from explorer.data.dataset import Dataset

TOPICS = topics.TOPICS | {topic.name: topic for topic in (tour.TOPIC, practice.TOPIC)}


def render(link: str, data: "Dataset | None" = None) -> View:
    """The view of a link such as "grow?data=iris&step=2". It needs no Streamlit and no browser.

    `data`, from `make_dataset`, is used in place of any that the link names.
    """
    from explorer.data.dataset import Dataset
    from explorer.views.running import LessonError

    parsed = Link.parse(link)
    if parsed.page not in TOPICS:
        raise ValueError(f"There is no page {parsed.page!r}. Choose from {[*TOPICS]}.")
    if data is not None:
        if not isinstance(data, Dataset):
            raise TypeError("data must be a data set, such as explorer.make_dataset(frame) gives.")
        data = replace(data, owner=data.key, code=data.code or "data  # your own")
    try:
        return view_of(parsed, Context(data=data))
    except LessonError as fault:
        raise fault.__cause__ or fault from None


def view_of(link: Link, context: Context) -> View:
    # Imported late, since Home needs only the list of pages, and must not wait for the engine.
    from explorer.course.tour import guide
    from explorer.views import running

    if link.page == tour.TOPIC.name:
        return guide.view_of(link, context)
    return running.view_of(TOPICS[link.page], link, context)


def every_view() -> list[str]:
    """A link to every lesson of every page, and to each of its other modes."""
    return [
        str(
            Link.parse(f"{topic.name}?{mode}").changed(
                {"lesson": name} if len(topic.lessons) > 1 else {}
            )
        )
        for topic in TOPICS.values()
        for name, lesson in topic.lessons.items()
        for mode in ("", *lesson.modes)
    ]
