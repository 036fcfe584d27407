"""Tree Explorer: navigation and routes. Start it with `streamlit run app.py`."""

import streamlit as st

from explorer.ui import assets, shell, warmup


def main() -> None:
    shell.run(st.navigation(shell.pages(), position="top"))


app = st.App(
    main, routes=assets.routes(), lifespan=warmup.lifespan, on_script_error=shell.apologise
)

if __name__ == "__main__":
    main()
