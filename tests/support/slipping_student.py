"""A student who keys the card dealer's game, slips, and puts it right in any order.

Three laws are checked at each step:
1. A key leaves the game only when the screen says so.
2. Undo and a restart restore everything.
3. A Stand belongs to its seat, and one that moves or goes is named.
In the end the game must be the one that was dealt.
"""

import contextlib
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import seed as seeded
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

from onesuit import OnesuitError, Rules
from onesuit.blackjack.rules import HABITS
from onesuit.live.commands import Answer, Edit, Fill, Key, Step, Submit, Swap
from onesuit.live.game.menu import AgentOffer
from onesuit.live.game.value import Game
from onesuit.live.history import History
from onesuit.live.storage.game_text import Stored, stored_in, text_of
from onesuit.live.storage.saved_game import Setup
from onesuit.live.views.game import game_view
from tests.support.card_dealer import CardDealer

ANY_AGENT = AgentOffer(list, str, typed=True)
ROUNDS = 3
CARDS = "A23456789T"
SLIPS = ("wrong", "skipped", "doubled", "reversed", "stray", "no stand", "early stand")
NAMES = {"T": "10", "s": "Stand", "d": "Double", "h": "Hit", "shuffle": "Shuffle", "next": "Next"}
TABLES = st.builds(
    Rules,
    seats=st.integers(2, 5),
    suits=st.sampled_from([1, 4]),
    shortfall=st.sampled_from(["new-deck", "finished", "face-up"]),
    clear_busts=st.booleans(),
    deal=st.sampled_from(["round-robin", "pairs"]),
    hole=st.sampled_from(["second", "late"]),
)
SOME_SLIP = st.sampled_from([*SLIPS, None, None, None])
MET = Counter()  # What the runs have come across.
# A way to break each law: a function of the product, and what replaces it.
FAULTS = {
    "a key goes unsaid": ("onesuit.live.history.described_keying", lambda *_: ""),
    "a restart forgets": ("onesuit.live.storage.game_text._history_text", lambda _: ""),
    "a Stand changes seats": ("onesuit.live.game.pointing.with_turns_kept", lambda *a: a[1]),
}
ANY = st.integers(0, 99)


def words(game):
    return [token.text for token in game.keys]


def stands(game):
    log = game.log
    return {spot.hand for spot, key in zip(log.spots, log.tokens, strict=True) if key.text == "s"}


class Night(RuleBasedStateMachine):
    @initialize(
        rules=TABLES,
        seed=st.integers(0, 10**6),
        at_once=st.booleans(),
        knows=st.booleans(),
        start=st.integers(0, 25),
        slip=SOME_SLIP,
        card=st.sampled_from(CARDS),
    )
    def sit_down(self, rules, seed, at_once, knows, start, slip, card):
        self.dealer = CardDealer(rules, seed, at_once=at_once)
        self.script, self.deals = [], {}  # Each deal's hands, by where it starts in the script.
        for _ in range(ROUNDS):
            first = len(self.script)
            dealt = self.dealer.play(1, self.dealer.loosely)
            self.script += ["T" if word in "JQK" else word for word in dealt]
            faces = [[CARDS[card.number - 1] for card in hand] for hand in self.dealer.hands]
            self.deals[first] = faces
        guess = rules if knows else replace(rules, shortfall="new-deck", clear_busts=False)
        seat, known = 1 + seed % rules.seats, HABITS if knows else ()
        self.history = History(Game(Setup(rules=guess, seat=seat, rounds=ROUNDS, known=known)))
        self.done, self.slips, self.hands = 0, 0, None
        self.past, self.future = [], []
        self.failed = False
        if start > 6:
            self.key_and_slip(start, False, slip, card)

    @property
    def game(self):
        return self.history.game

    @property
    def now(self):
        return self.game, self.done, self.hands

    def do(self, command, done=0):
        before = self.game
        self.failed = True
        with contextlib.suppress(OnesuitError):
            self.history = self.history.after(command, ANY_AGENT)
        if self.game != before:
            self.past.append((before, self.done, self.hands))
            self.future = []
            self.check_what_left(before, command)
            self.check_the_stands(before, command)
        self.failed = False
        self.done += done
        MET["steps with waiting keys"] += bool(self.game.waiting)

    def check_what_left(self, before, command):
        had = Counter(words(before) + ([command.text] if isinstance(command, Key) else []))
        for word in had - Counter(words(self.game)):
            is_a_key = word in (*CARDS, "?", *NAMES)
            name = NAMES.get(word, word) if is_a_key else ""
            assert word == "_" or (self.history.said and name in self.history.said), word

    def check_the_stands(self, before, command):
        if isinstance(command, Key) or self.game.waiting or before.waiting:
            return
        said = self.history.said
        if stands(before) != stands(self.game):
            assert "Stand" in said or "more key" in said
        if isinstance(command, Edit) and command.remove == 1 and command.text in [*CARDS]:
            spot = before.log.spots[command.index]
            later = set(words(before)[command.index + 1 :])
            if later == {"s"} and words(before)[command.index] in CARDS:
                MET["cards changed before a Stand"] += 1
                assert stands(self.game) - stands(before) <= {spot.hand}

    def step(self, kind, source, target):
        target.append(self.now)
        expected, self.done, self.hands = source.pop()
        self.failed = True
        self.history = self.history.after(Step(kind), ANY_AGENT)
        assert self.game == expected
        assert self.history.said.startswith(kind.capitalize())
        self.failed = False

    @rule(
        count=st.integers(1, 12), blind=st.booleans(), slip=SOME_SLIP, card=st.sampled_from(CARDS)
    )
    def key_and_slip(self, count, blind, slip, card):
        self.key_on(count, blind)
        if slip and self.slips < 3 and self.done + 1 < len(self.script):
            self.slip(slip, card)
            self.key_on(count % 2, blind)

    def key_on(self, count, blind):
        for _ in range(count):
            if (cursor := self.game.cursor) and self.hands and not self.game.waiting:
                self.do(Key(self.hands[min(cursor.owner, len(self.hands) - 1)][cursor.slot]))
            elif self.done < len(self.script) and not self.game.cursor:
                self.do(Key(self.script[self.done], blind), done=1)

    def slip(self, slip, card):
        if self.game.cursor:
            self.slips += 1
            self.do(Key(card))
            return
        while (
            slip == "no stand"
            and self.script[self.done] != "s"
            and "s" in self.script[self.done : -1]
        ):
            self.key_on(1, blind=True)
        this, after = self.script[self.done : self.done + 2]
        keys, done = {
            "wrong": ([card], 1),
            "doubled": ([this, this], 1),
            "reversed": ([after, this], 2),
            "stray": ([card], 0),
            "early stand": (["s"], 0),
        }.get(slip, ([], 1))
        self.slips += 1
        MET["slips"] += 1
        for word in keys:
            self.do(Key(word))
        self.done += done

    @precondition(lambda self: self.done in self.deals and not self.differences())
    @rule(seat=st.integers(1, 2))
    def key_a_deal_seat_by_seat(self, seat):
        length = 2 * self.dealer.rules.seats + 1
        if self.game.waiting or "shuffle" in self.script[self.done : self.done + length]:
            return
        hands = self.deals[self.done]
        self.do(Fill(seat, 1, hands[seat - 1][1]))
        if self.game.cursor:
            MET["deals seat by seat"] += 1
            self.done += length
            self.hands = hands

    def differences(self):
        matcher = SequenceMatcher(None, words(self.game), self.script[: self.done], autojunk=False)
        return [each for each in matcher.get_opcodes() if each[0] != "equal"]

    @precondition(lambda self: self.differences())
    @rule(which=ANY)
    def correct(self, which):
        keyed, wanted = words(self.game), self.script[: self.done]
        wrong = [at for at, (a, b) in enumerate(zip(keyed, wanted, strict=False)) if a != b]
        MET["corrections"] += 1
        if len(wrong) == 2 and {keyed[at] for at in wrong} == {wanted[at] for at in wrong} <= {
            *CARDS
        }:
            self.do(Swap(*wrong))
            return
        differences = self.differences()
        _, start, end, first, last = differences[which % len(differences)]
        self.do(Edit(start, min(1, end - start), " ".join(wanted[first:last][:1])))

    @precondition(lambda self: self.game.log.tokens[1:] and not self.game.cursor and self.slips < 3)
    @rule(back=st.sampled_from([2, 2, 1, 3, 9]), card=st.sampled_from(CARDS))
    def change_a_true_card(self, back, card):
        """Mostly a hit that a Stand has followed, as that is where a turn can go astray."""
        for _ in range(20 if back == 2 else 0):
            keys = self.game.log.tokens
            if keys[-1].text == "s" and keys[-2].text in CARDS and self.game.log.spots[-2].slot > 1:
                break
            self.key_on(1, blind=True)
        at = max(0, len(self.game.log.tokens) - back)
        if words(self.game)[at] in CARDS:
            self.slips += 1
            self.do(Edit(at, 1, card))

    @rule(number=ANY, place=ANY, card=st.sampled_from(CARDS))
    def answer(self, number, place, card):
        """Any answer, true or not. One that changes the table is taken back."""
        if (question := self.history.question) is None:
            return
        MET["answers"] += 1
        number %= len(question.options)
        option, before = question.options[number], self.game
        if option.text.startswith("Undo"):
            self.future.append(self.now)
            self.history = self.history.after(Answer(number), ANY_AGENT)
            expected, self.done, self.hands = self.past.pop()
            assert self.game == expected
            return
        self.do(Answer(number, card, place % len(option.outcomes)))
        if option.text.startswith(("Wrong setting", "Switch", "Play")) and self.game != before:
            self.undo()
            self.future = []

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        MET["undos"] += 1
        self.step("undo", self.past, self.future)

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.step("redo", self.future, self.past)

    @precondition(lambda self: self.history.said or self.game.cursor or len(self.past) % 4 == 1)
    @rule()
    def restart(self):
        MET["restarts"] += 1
        self.failed = True
        again = stored_in(Path("game.txt"), text_of(Stored(self.history))).history
        assert again == replace(self.history, said="")
        view = game_view(again)
        assert view == replace(game_view(self.history), said="")
        assert view.waiting.split()[:1] == [
            NAMES.get(k.text, k.text) for k in again.game.waiting[:1]
        ]
        self.history = again
        self.failed = False

    def teardown(self):
        if getattr(self, "failed", True):
            return
        for _ in range(200):
            if self.differences():
                self.correct(0)
            elif self.done < len(self.script):
                self.key_on(len(self.script), blind=True)
        assert words(self.game) == self.script
        rules = self.dealer.rules
        habits = {"shortfall": rules.shortfall, "clear-busts": "yes" if rules.clear_busts else "no"}
        self.do(Submit("habits", habits | {"reshuffle": "discards"}))
        state = self.game.state
        assert (self.game.waiting, self.game.is_over) == ((), True)
        assert list(state.scores[: rules.seats]) == self.dealer.scores
        assert state.tally.pile.left == len(self.dealer.pile)
        MET["games"] += 1


def play_nights(games, seed):
    options = settings(
        max_examples=games,
        stateful_step_count=30,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    MET.clear()
    run_state_machine_as_test(seeded(seed)(Night), settings=options)
    return MET


def always_hit(seen):
    return "hit"
