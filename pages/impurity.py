"""Impurity: how mixed is this node, and how good is this split?"""

from explorer.hosts.streamlit import page

page.show("impurity")
