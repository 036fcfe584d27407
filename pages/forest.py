"""Forest: why do many noisy trees beat one?"""

from explorer.hosts.streamlit import page

page.show("forest")
