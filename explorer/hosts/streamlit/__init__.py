"""The app. This is the only code, beside app.py, that imports Streamlit."""
