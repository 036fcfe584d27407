"""The pictures of the practice questions, on screen and on paper."""
