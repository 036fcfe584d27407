"""A view as one offline HTML file."""

from explorer.views.view import View


def html(view: View) -> str:
    raise NotImplementedError


def embedded(view: View) -> str:
    raise NotImplementedError
