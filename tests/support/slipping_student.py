"""A student who keys the card dealer's game, slips, and puts it right in any order.

These laws are checked at each step:
1. The same keys and statements give the same game, and no key is a statement.
2. Only the user adds or removes a key.
3. Undo and a restart restore everything.
4. The latest statement holds.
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
from onesuit.agents.loading import load_agent
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.blackjack.rules import HABITS, OPTIONS
from onesuit.files.settings import spelled_setting
from onesuit.live.agreement import checked_advice
from onesuit.live.commands import Answer, Edit, Fill, Key, Step, Submit, Swap
from onesuit.live.game import keying
from onesuit.live.game.game import Game
from onesuit.live.game.menu import AgentOffer, menu_items
from onesuit.live.game.setup import Setup, table_fields, without_guess
from onesuit.live.history import History
from onesuit.live.storage.game_format import Stored, stored_in, text_of
from onesuit.live.views.game import game_view
from onesuit.live.views.table import table_view
from tests.support.card_dealer import CardDealer

ANY_AGENT = AgentOffer(list, str, typed=True)
EXACT = load_agent("exact")
ROUNDS = 3
CARDS = "A23456789T"
SLIPS = ("wrong", "skipped", "doubled", "reversed", "stray", "no stand", "early stand")
TABLES = st.builds(
    Rules,
    seats=st.integers(2, 5),
    suits=st.sampled_from([1, 4]),
    shortfall=st.sampled_from(["new-deck", "finished", "face-up"]),
    clear_busts=st.booleans(),
    deal=st.sampled_from(["round-robin", "pairs"]),
    hole=st.sampled_from(["second", "late"]),
    shuffle_when=st.sampled_from(["needed", "empty"]),
)
SOME_SLIP = st.sampled_from([*SLIPS, None, None, None])
MET = Counter()  # What the runs have come across.
ANY = st.integers(0, 99)
SINCE = st.sampled_from(["start", "round", "deal"])
# Each setting that the student may state, rightly or wrongly.
STATEMENTS = st.sampled_from(
    [("seats", seats) for seats in (3, 4, 5)]
    + [("suits", 1), ("suits", 4), ("hit_soft_17", True), ("hit_soft_17", False)]
    + [(name, value) for name in HABITS for value in OPTIONS[name].values]
)


def _storing_the_guess(game, settled=keying.with_cards_placed):
    return settled(game.with_setup(rules=game.log.rules))


def _replacing_a_refused_key(game, *keys):
    return game.edited(len(game.log.tokens), len(game.waiting), keys)


# A way to break each law: a function of the product, and what replaces it.
FAULTS = {
    "the guess is stored": ("onesuit.live.game.keying.with_cards_placed", _storing_the_guess),
    "a key replaces a refused one": (
        "onesuit.live.game.game.Game.appended",
        _replacing_a_refused_key,
    ),
    "a restart forgets": ("onesuit.live.storage.game_format._history_text", lambda *_: ""),
    "an earlier statement wins": ("onesuit.live.game.statements._without", lambda _, k: list(k)),
}


def words(game):
    return [token.text for token in game.keys]


def pressed(keys):
    """The cards and actions among these words, in any order."""
    return Counter(word for word in keys if word in (*CARDS, "?", "s", "d", "h"))


def outcome(game):
    """All that a screen shows of the table, and the advice."""
    advice = None
    if game.is_my_turn and game.state.rules.suits == 1:
        with contextlib.suppress(OnesuitError):
            advice = checked_advice(game.dealers, ROUNDS, EXACT, ALL_BASIC)
    return table_view(game.state, game.setup.seat, ROUNDS), game.waiting, advice


def has_little_stated(night):
    """After many wrong statements every key would wait, and nothing else would be tried."""
    return night.statements < 4


class Night(RuleBasedStateMachine):
    @initialize(
        rules=TABLES,
        seed=st.integers(0, 10**6),
        calls=st.booleans(),
        set_up=st.sampled_from(["habits too", "right", "right", "wrong seats", "wrong deck"]),
        start=st.integers(0, 25),
        slip=SOME_SLIP,
        card=st.sampled_from(CARDS),
    )
    def sit_down(self, rules, seed, calls, set_up, start, slip, card):
        self.dealer = CardDealer(rules, seed, says_shuffles=calls)
        self.script, self.deals = [], {}  # Each deal's hands, by where it starts in the script.
        for _ in range(ROUNDS):
            first = len(self.script)
            dealt = self.dealer.play(1, self.dealer.loosely)
            self.script += ["T" if word in "JQK" else word for word in dealt]
            faces = [[CARDS[card.number - 1] for card in hand] for hand in self.dealer.hands]
            self.deals[first] = faces
        known = HABITS if set_up == "habits too" else ()
        stated = without_guess(rules, known)
        if set_up == "wrong seats":
            stated = replace(stated, seats=rules.seats % 5 + 1)
        elif set_up == "wrong deck":
            stated = replace(stated, suits=5 - rules.suits)
        seat = 1 + seed % stated.seats
        self.history = History(Game(Setup(rules=stated, seat=seat, rounds=ROUNDS, known=known)))
        self.done, self.slips, self.hands = 0, 0, None
        self.past, self.future, self.statements = [], [], 0
        self.failed = False
        if start > 6:
            self.key_and_slip(start, slip, card)

    @property
    def game(self):
        return self.history.game

    @property
    def now(self):
        return self.game, self.done, self.hands

    def do(self, command, done=0):
        """Returns whether the table took the command."""
        before = self.game
        self.done += done
        try:
            self.history = self.history.after(command, ANY_AGENT)
        except OnesuitError:
            return False
        if self.game != before:
            self.past.append((before, self.done - done, self.hands))
            self.future = []
        with self.checking():
            self.check_the_keys(before, command)
            fresh = Game(self.game.setup, self.game.keys, self.game.cursor)
            assert outcome(fresh) == outcome(self.game)
        self.statements += isinstance(command, Submit)
        MET["statements"] += isinstance(command, Submit)
        MET["steps with waiting keys"] += bool(self.game.waiting)
        return True

    @contextlib.contextmanager
    def checking(self):
        self.failed = True
        yield
        self.failed = False

    def check_the_keys(self, before, command):
        if isinstance(command, Answer):
            return
        expected = words(before)
        if isinstance(command, Key | Fill):
            expected.append(command.text)
        elif isinstance(command, Edit):
            expected[command.index : command.index + command.remove] = command.text.split()
        if not isinstance(command, Submit):
            assert self.game.setup == before.setup
        if isinstance(command, Key | Edit) and "_" not in expected:
            assert words(self.game) == expected
        elif isinstance(command, Submit) and command.item == "only":
            assert pressed(words(self.game)) <= pressed(expected)  # The rivals' keys go.
        else:
            assert pressed(words(self.game)) == pressed(expected)

    def step(self, kind, source, target):
        target.append(self.now)
        expected, self.done, self.hands = source.pop()
        self.history = self.history.after(Step(kind), ANY_AGENT)
        with self.checking():
            assert self.game == expected
            assert self.history.said.startswith(kind.capitalize())

    @rule(count=st.integers(1, 12), slip=SOME_SLIP, card=st.sampled_from(CARDS))
    def key_and_slip(self, count, slip, card):
        """The student keys on, whether or not a key waits."""
        self.key_on(count)
        if slip and self.slips < 3 and self.done + 1 < len(self.script):
            self.slip(slip, card)
            self.key_on(count % 2)

    def key_on(self, count):
        for _ in range(count):
            if (cursor := self.game.cursor) and self.hands and not self.game.waiting:
                self.do(Key(self.hands[min(cursor.owner, len(self.hands) - 1)][cursor.slot]))
            elif self.done < len(self.script) and not self.game.cursor:
                self.do(Key(self.script[self.done]), done=1)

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
            self.key_on(1)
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
        if self.game.state.rules.seats != self.dealer.rules.seats:
            return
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
            self.key_on(1)
        at = max(0, len(self.game.log.tokens) - back)
        if words(self.game)[at] in CARDS:
            self.slips += 1
            self.do(Edit(at, 1, card))

    @rule(number=ANY, place=ANY, card=st.sampled_from(CARDS))
    def answer(self, number, place, card):
        """Any answer, true or not."""
        if (question := self.history.question) is None:
            return
        MET["answers"] += 1
        number %= len(question.options)
        option = question.options[number]
        if option.is_undo:
            self.future.append(self.now)
            self.history = self.history.after(Answer(number), ANY_AGENT)
            expected, self.done, self.hands = self.past.pop()
            assert self.game == expected
            return
        self.do(Answer(number, card, place % len(option.outcomes)))

    @precondition(has_little_stated)
    @rule(first=STATEMENTS, since=st.lists(SINCE, min_size=1, max_size=2), which=ANY)
    def state_a_rule(self, first, since, which):
        """A second statement is on the same subject."""
        name, value = first
        for when in since:
            values = {name.replace("_", "-"): spelled_setting(value), "since": when}
            if self.do(Submit("table", values)):
                with self.checking():
                    assert getattr(self.game.state.next_rules, name) == value or self.is_moot(name)
                    if when != "deal":
                        assert getattr(self.game.state.rules, name) == value or self.is_moot(name)
            others = OPTIONS[name].offered
            value = others[which % len(others)] if name != "suits" else 5 - value

    def is_moot(self, name):
        """A statement about the next deal counts once the keys before it are in."""
        return any(key.rule == name for key in self.game.waiting)

    @precondition(has_little_stated)
    @rule(seat=st.integers(1, 5), since=st.lists(st.sampled_from(["round", "deal"]), max_size=2))
    def sit_out_or_come_back(self, seat, since):
        for when in since:
            was_out = seat - 1 in self.game.state.sitting_out
            if self.do(Submit("out", {"seat": str(seat), "since": when})):
                with self.checking():
                    assert (seat - 1 in self.game.state.sitting_out) != was_out or self.game.waiting

    @precondition(has_little_stated)
    @rule(seat=st.integers(1, 5), since=SINCE, score=st.integers(20, 30))
    def set_my_score_and_move(self, seat, since, score):
        if not self.do(Submit("scores", {f"score{self.game.setup.seat}": str(score)})):
            return
        has_one = self.game.setup.seat <= self.game.state.rules.seats
        if self.do(Submit("table", {"seat": str(seat), "since": since})) and has_one:
            with self.checking():
                assert self.game.state.scores[seat - 1] >= 18 or self.game.waiting

    @precondition(has_little_stated)
    @rule(times=st.integers(1, 3))
    def switch_whose_cards_are_keyed(self, times):
        for _ in range(times):
            was_all = self.game.state.only is None
            if self.do(Submit("only")):
                with self.checking():
                    assert (self.game.state.only is None) != was_all or self.game.waiting

    @precondition(has_little_stated)
    @rule(item=st.sampled_from(["resynchronise", "gather", "order", "habits", "agent"]), which=ANY)
    def use_another_item(self, item, which):
        values = {}
        for field in next(it for it in menu_items(self.game, ANY_AGENT) if it.name == item).fields:
            if field.choices:
                values[field.name] = field.choices[which % len(field.choices)].value
        self.do(Submit(item, values | {"waiting": "keep"}))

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
        again = stored_in(Path("game.txt"), text_of(Stored(self.history))).history
        with self.checking():
            assert again == replace(self.history, said="")
            assert game_view(again) == replace(game_view(self.history), said="")
        self.history = again

    def teardown(self):
        if getattr(self, "failed", True):
            return
        rules = self.dealer.rules
        true = Setup(rules=rules, rounds=ROUNDS, known=HABITS)
        self.do(Edit(0, len(self.game.keys), " ".join(self.script)))
        self.do(Submit("table", {f.name: f.value for f in table_fields(true)} | {"since": "start"}))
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
