"""The lists of views that the tests sweep, made from the registry."""

from explorer.site import TOPICS, every_view

VIEWS = [link for link in every_view() if TOPICS[link.partition("?")[0]].has_data]
"""Every lesson that takes data, in each of its modes."""
LESSONS = [f"{page}?lesson={name}" for page, topic in TOPICS.items() for name in topic.lesson_names]
