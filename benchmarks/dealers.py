"""The cards come from `tests/support/card_dealer.py`, who moves card objects and shares no logic
with the product. In half of the games each shuffle of an empty pile is keyed too, apart from the
one that [reads as an early shuffle](../docs/rules.md#the-transcript). A clean night starts on the
default settings, under each of the thirteen dealers, at three to five seats, and Shuffle is never
keyed. Advice is falsely exact if its values are not those under the true rules. The student's share
of the gain is 1 less their loss over `basic`'s loss, where a loss is the sum of what each decision
gave up against exact play under the true rules. `likely_rules` is tried at four or five seats.
"""

import math
import random
import statistics
import time
from collections import Counter
from dataclasses import replace

from benchmarks.shared import SEED, Row, at_least, at_most, percentile
from onesuit import ImpossibleCardError, Rules, Table, advise, likely_rules
from onesuit.blackjack.observation import by_chart
from onesuit.blackjack.rules import HABITS
from onesuit.live.commands import Answer
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.questions.asking import about_the_rules
from onesuit.transcript.evidence import candidates
from onesuit.transcript.table import observe
from onesuit.transcript.tokens import parse
from tests.support.card_dealer import CardDealer, loose_game
from tests.support.clean_night import DEALERS, clean_night
from tests.support.helpers import EVERY_HABIT
from tests.support.live_table import asked, game_after, key


def follow(rules, seed, counts, times):
    dealer, table = CardDealer(rules, seed, says_shuffles=seed % 2), Table(rules)

    def decide(seat):
        odds = table.observe().hole_odds
        counts["certain"] += len(odds) == 1
        counts["false"] += len(odds) == 1 and dealer.hole.number not in odds
        if times is not None:
            started = time.perf_counter()
            counts["estimates"] += not advise(table, agent="grade").exact
            times.append(time.perf_counter() - started)
        return dealer.loosely(seat)

    try:
        for word in dealer.play(20, decide):
            state = table._log.state
            if not (word == "shuffle" and state.between_rounds and state.tally.pile.left == 1):
                table.enter(word)
    except ImpossibleCardError:
        counts["refused"] += 1
    counts["wrong"] += table.scores != dealer.scores
    counts["games"] += 1


def exactness():
    counts = Counter()
    advise(Table.from_position(Rules(), "T 6", "9"), agent="grade")
    for rules in EVERY_HABIT + [replace(rules, reshuffle="fresh") for rules in EVERY_HABIT[::6]]:
        for seats in range(1, 6):
            follow(replace(rules, seats=seats), SEED + counts["games"], counts, None)
    games, certain = counts["games"], counts["certain"]
    for what, count in (
        (f"of {games} games under every mix of habits, those that refused a card", "refused"),
        ("those that ended on a wrong score", "wrong"),
        (f"of their {certain:,} certain hole cards, the false ones", "false"),
    ):
        yield Row(what, str(counts[count]), "0", not counts[count])
    for suits, target in ((1, 50), (4, 250)):
        counts, times = Counter(), []
        for seed, rules in enumerate(EVERY_HABIT, SEED):
            follow(replace(rules, suits=suits, seats=5), seed, counts, times)
        p99 = 1000 * percentile(times, 0.99)
        what = f"a decision of `grade` with {13 * suits} cards under every mix of habits, p99"
        yield at_most(what, p99, target, " ms", 1)
        yield Row("estimates among them", f"{counts['estimates']} of {len(times):,}")


def some_dealer(seed):
    rng = random.Random(seed)
    return rng.choice(candidates(Rules(seats=rng.choice([4, 5]))))


def is_ranked_first(seed):
    rules = some_dealer(seed)
    found = likely_rules(" ".join(loose_game(rules, seed, 5)), Rules(seats=rules.seats))
    return rules.suits, math.isclose(dict(found)[rules], found[0][1])


def suggests_a_switch(seed):
    game = Game(Setup(rules=some_dealer(seed), known=HABITS))
    for token in parse(" ".join(loose_game(game.setup.rules, seed))):
        game = game.appended(token)
        if about_the_rules(game):
            return True
    return False


def loss(rules, seat, seed, is_student):
    """The student keys every true card, and takes the first suggestion that asks for no card."""
    dealer, truth, losses = CardDealer(rules, seed), Table(rules), []
    game = game_after(seat=seat, seats=rules.seats)

    def decide(turn):
        action = by_chart(truth.observe())
        if turn + 1 != seat:
            return action
        if is_student and _shows_my_hand(game.game, truth.observe()):
            table = Table()
            table._log = game.game.log
            action = advise(table).action
        values = advise(truth).ev
        losses.append(max(values.values()) - values[action])
        return action

    for word in dealer.play(20, decide):
        truth.enter(word)
        if is_student:
            key(game, word)
            _accept_suggestions(game)
    return sum(losses)


def _shows_my_hand(game, seen):
    try:
        return not game.waiting and observe(game.state, 20).cards == seen.cards
    except ValueError:
        return False


def _accept_suggestions(game):
    question = asked(game)
    if question and question.topic in ("refusal", "rules"):
        plain = [
            number
            for number, option in enumerate(question.options)
            if not (option.asks_card or option.is_undo)
        ]
        if plain:
            game.do(Answer(plain[0]))


def clean_nights():
    tables = [replace(rules, seats=seats) for rules in DEALERS for seats in (3, 4, 5)] * 3
    silent, answered = Counter(), Counter()
    for seed, rules in enumerate(tables, SEED):
        silent.update(clean_night(rules, seed, advises=True))
        answered.update(clean_night(rules, seed, answers=True))
    decisions = silent["decisions"]
    what = f"{len(tables)} clean nights with no answer: true cards refused"
    yield Row(what, str(silent["refused"]), "0", not silent["refused"])
    what = f"of their {decisions:,} decisions, those with a wrong pile"
    yield at_most(what, 100 * silent["miscounted"] / decisions, 4, "%", 1)
    yield at_least("those called exact", 100 * silent["exact"] / decisions, 80, "%", 1)
    false = 100 * silent["falsely exact"] / silent["exact"]
    yield at_most("the false ones among them", false, 1, "%", 2)
    yield Row("those that ask about a habit", f"{silent['asked again'] / decisions:.1%}")
    what = "the same nights with true answers: true cards refused"
    yield Row(what, str(answered["refused"]), "0", not answered["refused"])
    miscounted = answered["miscounted"] / answered["decisions"]
    yield Row("their decisions with a wrong pile", f"{miscounted:.1%}")
    yield Row("their questions", f"{answered['questions'] / len(tables):.1f} a night")


def student():
    games = [(rules, seat) for rules in DEALERS for seat in range(1, 6)] * 2
    own, basic = (
        [loss(rules, seat, seed, is_student) for seed, (rules, seat) in enumerate(games, SEED)]
        for is_student in (True, False)
    )
    ratio = sum(own) / sum(basic)
    spread = statistics.stdev(a - ratio * b for a, b in zip(own, basic, strict=True))
    margin = 1.96 * spread * math.sqrt(len(games)) / sum(basic)
    yield Row(
        f"the gain kept by starting on the defaults and taking the suggestions, {len(games)} games",
        f"{1 - ratio:.0%} ± {margin:.0%}",
        "≥ 80%",
        1 - ratio >= 0.8,
    )


def rows():
    yield from exactness()
    ranks = list(map(is_ranked_first, range(SEED, SEED + 2000)))
    first, suit, pack = (
        statistics.mean(is_first for suits, is_first in ranks if suits in decks)
        for decks in ((1, 4), (1,), (4,))
    )
    what = "`likely_rules` has the true rules first or level after five rounds, in 2,000 games"
    yield at_least(what, 100 * first, 90, "%", 1)
    yield Row("those with 13 cards", f"{suit:.1%}")
    yield Row("those with 52 cards", f"{pack:.1%}")
    false = sum(map(suggests_a_switch, range(SEED, SEED + 300)))
    yield Row(
        "a switch suggested under the right rules", f"{false} of 300 games", "≤ 2%", false <= 6
    )
    yield from clean_nights()
    yield from student()
