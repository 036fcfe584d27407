"""Home: what this is, and the question that each page answers."""

from explorer.hosts.streamlit import home

home.show()
