"""Compare: forest or boosting: which wins here?"""

from explorer.hosts.streamlit import page

page.show("compare")
