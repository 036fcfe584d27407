"""Figures that several pages use, as plain dicts for plotly."""
