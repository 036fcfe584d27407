from unittest.mock import AsyncMock

import pytest

from explorer.hosts.streamlit.origin import SameOrigin


@pytest.mark.parametrize(
    ("origin", "passes"),
    [(b"http://127.0.0.1:8501", True), (None, True), (b"https://example.org", False)],
)
def test_only_the_apps_own_pages_reach_streamlits_websocket(origin, passes):
    headers = [(b"host", b"127.0.0.1:8501"), *([(b"origin", origin)] if origin else [])]
    streamlit, send = AsyncMock(), AsyncMock()
    with pytest.raises(StopIteration):  # nothing in it waits, so it needs no event loop
        SameOrigin(streamlit)({"type": "websocket", "headers": headers}, AsyncMock(), send).send(
            None
        )
    assert streamlit.called == passes
    assert [call.args[0]["type"] for call in send.mock_calls] == ["websocket.close"] * (not passes)
