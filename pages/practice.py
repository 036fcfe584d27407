"""Practice: can you work it out?"""

from explorer.hosts.streamlit import page

page.show("practice")
