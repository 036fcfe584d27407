"""Pruning: how much of the tree is worth keeping?"""

from explorer.hosts.streamlit import page

page.show("pruning")
