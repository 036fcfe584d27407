"""A view is a value: what a lesson is given, what it returns, and the parts that lessons share."""
