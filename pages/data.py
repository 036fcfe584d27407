"""Data: what are we learning from?"""

from explorer.hosts.streamlit import page

page.show("data")
