"""`tests/support/slipping_student.py` is the state machine. A dealer deals three rounds at any
table, which may be set up wrongly, with its habits unstated. A student makes up to three slips of
any kind, keys on past refusals, and corrects in any order, among true and false answers, every
item of the menu, deals keyed seat by seat, Undo, Redo and restarts. That file lists the laws that
must hold at each step. In the last rows a law is broken on purpose.
"""

from unittest.mock import patch

from benchmarks.shared import SEED, Row
from tests.support.slipping_student import FAULTS, MET, play_nights

_GAMES = 5000


def rows():
    met = play_nights(_GAMES, SEED)  # It raises at the first broken law.
    games = met.pop("games")
    yield Row("games in which every law held", f"{games:,}", f"≥ {_GAMES:,}", games >= _GAMES)
    for what, count in sorted(met.items()):
        yield Row(f"their {what}", f"{count:,}")
    for fault, replacement in FAULTS.items():
        try:
            with patch(*replacement):
                play_nights(_GAMES, SEED)
        except AssertionError:
            yield Row(f"if {fault}", f"fails in game {MET['games'] + 1}", "fails", True)
        else:
            yield Row(f"if {fault}", "passes", "fails", False)
