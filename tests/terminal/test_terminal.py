"""The real program, in a real pseudo-terminal."""

import os
import sys
import time

import pyte
import pytest

from onesuit import Rules
from onesuit.live.game.setup import Setup
from onesuit.terminal.setup import ask_table
from tests.support.browser import PATIENCE
from tests.support.card_dealer import CardDealer
from tests.support.helpers import HOLE_IS_TEN, simulated

pexpect = pytest.importorskip("pexpect", reason="This system has no pseudo-terminals.")
UP, RIGHT, LEFT, PASTE = "\x1b[A", "\x1b[C", "\x1b[D", "\x1b[200~{}\x1b[201~"


class Terminal:
    def __init__(self, *words, columns=80, **variables):
        self.screen = pyte.Screen(columns, 24)
        self.stream, self.raw = pyte.Stream(self.screen), ""
        variables = {**os.environ, "TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", **variables}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "onesuit", *words],
            env=variables,
            dimensions=(24, columns),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    def shows(self, *texts, after=""):
        """Send some keys, and wait until the screen has all the texts."""
        self.child.send(after)
        deadline = time.monotonic() + PATIENCE
        while True:
            shown = "\n".join(self.screen.display)
            if all(text in shown for text in texts):
                return shown
            assert time.monotonic() < deadline, shown
            try:
                output = self.child.read_nonblocking(65536, 0.05)
                self.raw += output
                self.stream.feed(output)
            except pexpect.TIMEOUT:
                pass
            except pexpect.EOF:
                pytest.fail(f"It ended on:\n{shown}")


def test_the_rare_rules_are_asked_only_after_more(monkeypatch):
    answers = iter(["1", "4", "m", "7", "", "", "2", "", "", "", "5"])
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    setup = ask_table(Setup())
    assert (setup.rules, setup.rounds) == (
        Rules(seats=1, suits=4, deal="pairs", hit_soft_17=True),
        5,
    )


def test_a_whole_game_with_slips_a_kill_and_a_resume():
    table, _ = simulated(Rules(), seed=7)
    rounds = [line.replace(" ", "").lower() for line in table.transcript.splitlines()]
    with Terminal("table") as terminal:
        terminal.shows("How many players")
        terminal.shows("1 2 3 4 5 U 1 2 3 4 5 #", after="\r3\r\r")
        terminal.shows("Seat 1, first card", after="\r")
        terminal.shows("Seat 3, second card", after=rounds[0][:8])
        terminal.shows("says grade", "stand ", after=rounds[0][8:-1][: _my_turn(table) - 8])
        terminal.shows("Round 2 of 20", after=rounds[0][_my_turn(table) :])

        terminal.shows("Round 3 of 20", after="?u" + rounds[1] + "uuyy")  # Undo and redo.
        single = next(at for at, key in enumerate(rounds[2]) if key != "t")
        terminal.shows(
            "[z] ", "Waiting:", after=rounds[2][: single + 1] + rounds[2][single]
        )  # A doubled key.
        terminal.shows("Round 4 of 20", after="z" + rounds[2][single + 1 :])
        stand = rounds[3].index("s")  # A forgotten s, with one more key after it.
        terminal.shows("Pointing at", after=rounds[3][:stand] + rounds[3][stand + 1] + "e")
        terminal.shows("Round 5 of 20", after="is" + rounds[3][stand + 2 :])

        for number, keys in enumerate(rounds[4:10], 6):
            terminal.shows(f"Round {number} of 20", after=keys)
        terminal.shows("Seat 4, first card", after=rounds[10][:3])
        terminal.child.kill(9)

    with Terminal("table", "--resume") as terminal:
        terminal.shows("Round 11 of 20", "Seat 4, first card")
        terminal.shows("Round 12 of 20", after=rounds[10][3:])
        lines = table.transcript.splitlines()
        terminal.shows("Round 14 of 20", after=PASTE.format("\r".join(lines[11:13]) + " # pasted"))
        terminal.shows("Round 15 of 20", after=lines[13] + "\r")  # Pasted without a mark.
        shown = terminal.shows("Final scores", "grade", after="".join(rounds[14:]))
        scores = ", ".join(f"Seat {n} {score:+d}" for n, score in enumerate(table.scores, 1))
        scores = scores.replace("+0", "0")
        assert scores in shown
        terminal.shows("To go on", after="\x03")
        assert "SKILL AND LUCK" in terminal.raw


def _my_turn(table):
    return next(index for index, state, _ in table._log.steps() if index > 10 and state.due == 2)


def test_a_narrow_screen_without_colour_and_the_menu():
    with Terminal("table", "--seat", "5", columns=40, NO_COLOR="1") as terminal:
        terminal.shows("first card")
        terminal.shows("STAND", "hole card is T", after=PASTE.format(HOLE_IS_TEN))
        terminal.shows("THE CHANCE OF EACH GRADE", after="w")
        terminal.shows("Dealer, hole card", after="s")  # It goes through to the table.
        terminal.shows("must be 10", "[z] ", after="5")
        terminal.shows("Round 2 of", after="ut")
        terminal.shows("Set the scores", after="m")
        terminal.shows("whole number", "twelve", after="4\ttwelve\r")
        terminal.shows("gap 11, grade 20", after="\x7f" * 6 + "12\r")
        terminal.shows("Round 7 of", "count is lost", after="m57\r")
        assert not any(f"{code}m" in terminal.raw for code in range(31, 37))


def test_the_arrows_point_at_a_card_a_place_a_seat_and_a_score():
    with Terminal("table", "--seats", "2", "--seat", "2", "--agent", "basic") as terminal:
        terminal.shows("first card")
        terminal.shows("Pointing at Seat 2's 3", "[3]", after="23" + LEFT)
        terminal.shows("Changed 3 to 10", after="t")
        terminal.shows("Pointing at Seat 2's empty place", after=LEFT + RIGHT)
        terminal.shows("Seat 1, second card", "2 ·", after="j9")
        terminal.shows("Seat 1, a card, stand or double", after="4")
        terminal.shows("Put in Stand", "STAND", after=LEFT * 3 + "\r")
        terminal.shows("Seat 1's score is +1", after=LEFT + UP + RIGHT * 2 + "+")


def test_an_earlier_round_is_pointed_at_and_more_lists_every_mend():
    with Terminal("table", "--seats", "2", "--suits", "4", "--agent", "basic") as terminal:
        terminal.shows("first card")
        terminal.shows("Round 3 of", after=PASTE.format("T 5 9 T 4 s s 8  2 3 4 5 6 s s T T  7"))
        terminal.shows("Round 1 of", "Pointing at Dealer's 8", after="<<")
        terminal.shows("Changed 8 to 10 (dealer, round 1)", after="t")
        terminal.shows("That key does nothing here", "Round 1 of", after="<<d")
        terminal.shows("The 7 was burned", after="b7")
        terminal.shows("Keys: 10 5 9 10 4 Stand Stand [Burn] 10", after=f"e<<{LEFT}")
        terminal.shows("Seat 2, first card", after="\x7f")
        terminal.shows("Waiting: 2", "[f] More", after="2222")
        terminal.shows("1  Undo that 2", "Just go on", "Which one?", after="f")


def test_a_mend_asks_for_its_place_and_then_its_card():
    with Terminal("table", "--seats", "2", "--agent", "basic") as terminal:
        terminal.shows("first card")
        terminal.shows("Waiting: Stand", "[c] A card was skipped", after="2345s")
        terminal.shows("Where does the screen first differ", "a  Round 1, seat 1's", after="c")
        terminal.shows("Which card was it?", after="a")
        terminal.shows("Put in 10 (seat 1, round 1)", "Stand went in", after="10")


def test_a_whole_game_against_a_dealer_with_13_cards_and_unknown_habits():
    dealer = CardDealer(Rules(shortfall="finished", dealer_first=True, hole="late"), seed=1)
    words = [word.lower() for word in dealer.play(20, dealer.loosely)]
    with Terminal("table", "--seat", "4") as terminal:
        terminal.shows("first card")
        terminal.shows("no hole card", after="".join(words[:4]) + "o")
        terminal.shows("Seat 4, first card", after="f\r")
        at, shown = 4, ""
        while "What did the dealer shuffle?" not in shown:
            at += 1
            shown = terminal.shows(f"Keyed: {_as_keyed(words[:at])}", after=words[at - 1])
        terminal.shows("[z] A new deck, or all face-up cards", "[c] The finished hands")
        terminal.shows("The dealer shuffled the finished hands", after="c")
        scores = ", ".join(f"Seat {n} {score:+d}" for n, score in enumerate(dealer.scores, 1))
        scores = scores.replace("+0", "0")
        terminal.shows(f"Final scores: {scores}.", after=PASTE.format(" ".join(words[at:])))


def _as_keyed(words):
    names = {"s": "Stand", "d": "Double", "t": "10"}
    return " ".join(names.get(word, word.upper()) for word in words)


def test_the_table_opens_while_its_learner_trains_and_another_agent_answers_at_once():
    with Terminal("table", "--seats", "1", "--agent", "q-learning/composition") as terminal:
        terminal.shows("Training q-learning/composition", "cannot wait", after="t96")
        terminal.shows("Who advises me?", after="m9")
        terminal.shows("says exact", after="exact\r")


def test_playing_against_the_agents():
    with Terminal("play", "--seat", "2", "--rounds", "1", "--seed", "1", "--pace", "0") as terminal:
        terminal.shows("Your turn")
        terminal.shows("says exact", after="?")
        terminal.shows("SEAT 1, EXACT", after="a")
        terminal.shows("Final scores", after="\rs")
        terminal.shows("--seed 1 replays", after="\x03")


def test_playing_alone_without_doubling_shows_no_grade_and_no_double():
    with Terminal("play", "--seats", "1", "--no-double", "--seed", "1", "--pace", "0") as terminal:
        shown = terminal.shows("Your turn", "h hit")
        assert not any(word in shown for word in ("gap", "grade", "double"))


def test_a_rehearsal_pauses_while_another_page_hides_its_cards():
    with Terminal("play", "--rehearse", "--pace", "60") as terminal:
        terminal.shows("Get ready")
        terminal.shows("what it does", after="i")
        terminal.shows("Paused", after="\r")


def test_a_rehearsals_cue_stays_in_view_above_a_question():
    with Terminal("play", "--rehearse", "--pace", "60") as terminal:
        terminal.shows("Get ready")
        assert "Get ready" in terminal.shows("Enter accepts", after=":")
        terminal.shows("Waiting: 2", after="2 2\r")
        assert "Get ready" in terminal.shows("Which one?", after="f")


def test_a_rehearsal():
    with Terminal("play", "--rehearse", "--rounds", "1", "--pace", "0.05", columns=50) as terminal:
        terminal.shows("That was", "review.")  # The cue is wrapped, not cut.
        terminal.shows("You keyed 0 of", after="r")
