"""The only Streamlit code outside pages/: shell, controls, cache and chart component."""
