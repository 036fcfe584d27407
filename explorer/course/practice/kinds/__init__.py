"""The kinds of question. Each is a function from a random generator to an `Exercise`."""
