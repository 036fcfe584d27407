"""Regression: how does a tree predict a number?"""

from explorer.hosts.streamlit import page

page.show("regression")
