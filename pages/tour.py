"""Tour: how do trees work, from start to finish?"""

from explorer.hosts.streamlit import page

page.show("tour")
