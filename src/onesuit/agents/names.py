"""The built-in agents' names. Importing this loads no compiled code."""

from onesuit.game.features import FEATURES

# Each self-training agent's features.
LEARNERS = {"q-learning": "hi-lo", **{f"q-learning/{name}": name for name in FEATURES}}
NAMES = ("grade", "exact", "q-learning", "basic", "dealer", "random")
TABLE_DEFAULT = "grade"
