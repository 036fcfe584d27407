"""Partitions: what shapes can a tree draw?"""

from explorer.hosts.streamlit import page

page.show("partitions")
