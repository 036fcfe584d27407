"""The box that takes a visitor's file, wherever one is needed."""

import streamlit as st
from streamlit.runtime import Runtime

from explorer.lessons.markup import plain
from explorer.ui import link, tab, uploading, widgets


def show() -> None:
    """The box, and under it the reason why the last file could not be used."""
    key = widgets.key_for("file", None)  # so a file that has been taken leaves the box

    def arrived() -> None:
        if file := st.session_state[key]:
            uploading.propose(uploading.Draft(file.name, file.getvalue()))
            Runtime.instance().uploaded_file_mgr.remove_session_files(tab.session_id())

    label = "A table with one row for each case. It stays in memory, and only you can see it."
    st.file_uploader(label, key=key, on_change=link.act(arrived))
    if uploading.trouble():
        st.html(f'<p class="trouble" role="alert">{plain(uploading.trouble())}</p>')
