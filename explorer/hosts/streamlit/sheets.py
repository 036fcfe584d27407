"""Practice sheets as downloads. The address says which, so a sheet is of the length just typed."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from explorer.hosts import player
from explorer.hosts.streamlit import assets


def routes() -> list[Route]:
    return [Route(assets.served_at("sheet"), _sheet)]


def _sheet(request: Request) -> Response:
    # Imported late, since Home must not wait for the engine.
    from explorer.course.practice import worksheet
    from explorer.course.practice.topics import LAST_SEED, MIXED, TOPICS, Number

    topic, kind, seed, count = map(request.query_params.get, ("topic", "kind", "seed", "count"))
    try:
        first, length = int(seed or ""), int(count or "")
    except ValueError:
        first = length = 0
    known = topic in (MIXED, *TOPICS) and kind in ("questions", "solutions")
    in_range = 0 < first <= LAST_SEED and 0 < length <= worksheet.MOST_QUESTIONS
    if not (topic and known and in_range):
        return Response("There is no such sheet. Get one from the Practice page.", 404)
    numbers = [Number.of(topic, (first + i - 1) % LAST_SEED + 1) for i in range(length)]
    asks = kind == "questions"
    page = worksheet.questions(numbers, player.typeface()) if asks else worksheet.solutions(numbers)
    saving = {"Content-Disposition": f'attachment; filename="{kind}-{topic}-{first}.html"'}
    return HTMLResponse(page, headers=saving)
