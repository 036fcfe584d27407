"""A model with its data, and what several pages ask of it."""
