"""Pure functions from results to plotly figures.

A figure is a plain dict with a few batched traces. plotly's own classes check every value, and
shapes and annotations are drawn one by one; either would cost more than a whole step may take.
"""
