"""Histogram: why is LightGBM so fast?"""

from explorer.hosts.streamlit import page

page.show("histogram")
