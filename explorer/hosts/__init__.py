"""Where a view is shown: the Streamlit app and a saved file, which share one player."""
