"""Grow: which split should the tree make next?"""

from explorer.hosts.streamlit import page

page.show("grow")
