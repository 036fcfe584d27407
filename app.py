"""Tree Explorer: navigation and routes. Start it with `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from explorer.hosts.streamlit import assets, sheets, shell
from explorer.hosts.streamlit.origin import SameOrigin
from explorer.views import turns


def main() -> None:
    with turns.RUNS.turn():
        shell.run(st.navigation(shell.pages(), position="top", expanded=True))


app = st.App(
    main,
    routes=[*assets.routes(), *sheets.routes()],
    middleware=[Middleware(SameOrigin)],
    lifespan=shell.lifespan,
    on_script_error=shell.apologise,
)

if __name__ == "__main__":
    main()
