"""The methods in plain Python, for reading aloud. Each file has a page in docs/textbook/.

`expectimax` is the exact solver. `q_learning` and `linear` are the two main learners, and
`batch` is `linear` again in NumPy, for many tables at once.
"""

from onesuit.textbook.expectimax import action_values

__all__ = ["action_values"]
