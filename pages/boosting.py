"""Boosting: how do weak trees add up to a strong one?"""

from explorer.hosts.streamlit import page

page.show("boosting")
