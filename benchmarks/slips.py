"""One slip is put anywhere in a seeded 20-round game (three to five seats, one suit, the card
dealer's cards, classmates who play the chart, copy the dealer or count), and the rest is keyed as
it happened. A slip is *noticed* when a key is refused or the table asks whether a seat stood. If
the refused key is the slip itself, it is mended *at once*, by Undo. Otherwise the first mend after
Undo is *right* if it gives the very game that was dealt, with any card and place that it asks for
read off the table, or if it puts back one of two forgotten stands. Of a question about a stand it
is Yes or, where that is untrue, the mend that follows Yes and No. An unnoticed slip is *harmless*
if the scores are right. If not, it is *silent* where the table says that the game is over, and
*unfinished* where it still waits for a key.
"""

import random
import time
from collections import Counter
from dataclasses import replace
from itertools import product

from benchmarks.shared import SEED, Grid, Row, at_most, percentile
from onesuit import Rules, Table, advise
from onesuit.blackjack.observation import by_chart
from onesuit.blackjack.round import CHOICE
from onesuit.blackjack.rules import HABITS
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.questions.asking import question_of
from onesuit.live.questions.doubts import doubtful_hit
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import HIT_KEY, STAND_KEY, Kind, parse
from tests.support.card_dealer import CardDealer, total

SLIPS = (
    "wrong card", "skipped card", "doubled key", "forgotten stand", "two stands in a round",
    "unannounced shuffle", "unkeyed burn", "forgotten Next", "wrong number of seats",
)  # fmt: skip
CARDS = "A23456789T"
_GAMES = 150
_LEFT_OUT = {
    "forgotten stand": "s",
    "unannounced shuffle": "shuffle",
    "unkeyed burn": "burn",
    "forgotten Next": "next",
}


class HumanDealer(CardDealer):
    """One who does not play out a round in which every seat has bust."""

    def play_dealer(self):
        if any(total(hand) <= 21 for hand in self.hands[:-1]):
            yield from super().play_dealer()
        else:
            self.spots[-1].append(self.hole)
            self.hole = None
            yield "next"

    def between_rounds(self, deed):
        if deed == "burn":
            burned = self.draw(0)
            self.discards.append(burned)
        elif self.rules.reshuffle == "fresh":
            self.open_a_deck()
        else:
            self.pile, self.discards = self.pile + self.discards, []
            self.rng.shuffle(self.pile)
        return deed


def dealt_game(rules, rng, deed=None, kinds=("basic", "basic", "dealer", "exact")):
    dealer, table, when = HumanDealer(rules, rng.random()), Table(rules), rng.randrange(1, 20)
    players = rng.choices(kinds, k=rules.seats)

    def decide(seat):
        seen = table.observe()
        if players[seat] == "dealer":
            return "hit" if seen.total < 17 else "stand"
        return by_chart(seen) if players[seat] == "basic" else advise(table).action

    for round in range(20):
        if deed and round == when:
            table.enter(dealer.between_rounds(deed))
        for word in dealer.play(1, decide):
            table.enter("T" if word in "JQK" else word)
    return table._log


def slipped_game(slip, rng):
    """The true game, and for each of its tokens the keys that are pressed for it."""
    seats = 3 if slip == "forgotten Next" else rng.choice([3, 4, 5, 5])
    rules = Rules(seats=seats, reshuffle=rng.choice(["discards", "fresh"]))
    word, places = _LEFT_OUT.get(slip), []
    while not places:
        clean = dealt_game(rules, rng, word if word in ("shuffle", "burn") else None)
        kinds = (Kind.CARD, Kind.ACTION) if slip == "doubled key" else (Kind.CARD,)
        tokens = enumerate(clean.tokens)
        places = [at for at, t in tokens if (t.text == word if word else t.kind in kinds)]
    keys, at = [[token.text] for token in clean.tokens], rng.choice(places)
    if slip == "wrong card":
        keys[at] = [rng.choice(CARDS.replace(keys[at][0], ""))]
    elif slip == "two stands in a round":
        stands = [at for at, token in enumerate(clean.tokens) if token.text == "s"]
        pairs = product(stands, stands)
        same = [(a, b) for a, b in pairs if a < b and clean.spots[a].round == clean.spots[b].round]
        for at in rng.choice(same):
            keys[at] = []
    elif slip != "wrong number of seats":
        keys[at] *= 2 if slip == "doubled key" else 0
    return clean, keys


def trial(slip, seed):
    """The verdict, the suggestion that was judged, and whether that followed a Yes and a No."""
    rng = random.Random(f"{slip}{seed}")
    clean, keys = slipped_game(slip, rng)
    rules = clean.rules
    if slip == "wrong number of seats":
        rules = replace(rules, seats=rng.choice([n for n in (2, 3, 4, 5) if n != rules.seats]))
    start = next((at for at, words in enumerate(keys) if words != [clean.tokens[at].text]), 0)
    game = Game(Setup(rules=rules, known=HABITS), tuple(clean.tokens[:start]))
    for at in range(start, len(keys)):
        for token in parse(" ".join(keys[at])):
            game = _after_true_noes(game.appended(token), clean, at)
            if game.waiting and at == start:
                return "at once", None, False
            question = _noticed(game)
            if question is None:
                continue
            firsts = question.options[::2] if question.topic == "stand" else question.options[:1]
            for option in firsts:
                if mended := _mended(option, clean.state_before(at + 1)):
                    alike = _advises_alike(mended.log, clean, at)
                    return "right" if alike else "differs", option, option is not firsts[0]
                if _is_a_forgotten_stand(option, game, keys):
                    return "right", option, option is not firsts[0]
            return "wrong", firsts[0], False
    if game.state.scores == clean.state.scores:
        return "harmless", None, False
    return "silent" if game.is_over else "unfinished", None, False


def _noticed(game):
    """The table's question, if it is about a slip."""
    return question_of(game) if game.waiting or doubtful_hit(game.log) else None


def _after_true_noes(game, clean, at):
    """A question that the clean game raises too is answered truly, and is no notice of the slip."""
    while not game.waiting and (doubt := doubtful_hit(game.log)):
        before = game.log.state_before(doubt.at)
        true_hits = (
            clean.state_before(index)
            for index, spot in enumerate(clean.spots[: at + 1])
            if spot.round == doubt.round and clean.tokens[index].kind == Kind.CARD
        )
        if not any((s.hands, s.round) == (before.hands, before.round) for s in true_hits):
            break
        game = game.edited(doubt.at, 0, [HIT_KEY])
    return game


def _mended(option, truth):
    cards = parse(" ".join(CARDS + "?")) if option.asks_card else [None]
    games = (option.taken(*choice) for choice in product(range(len(option.outcomes)), cards))
    return next((g for g in games if not g.waiting and _facts(g.state) == _facts(truth)), None)


def _is_a_forgotten_stand(option, game, keys):
    places = [sum(map(len, keys[:at])) for at, words in enumerate(keys) if not words]
    stood = (game.edited(at, 0, [STAND_KEY]) for at in places if at <= len(game.keys))
    return len(places) == 2 and option.outcomes[0].game in stood


def _advises_alike(log, clean, at):
    """At the next decisions, after the mend."""
    mended, true = Table(), Table()
    mended._log, true._log = log.copy(), clean.copy()
    true._log.cut(at + 1)
    for token in clean.tokens[at + 1 : at + 25]:
        if mended._log.take_while_possible([token]):
            return False
        true.enter(token.text)
        if true._log.state.round.phase == CHOICE and advise(mended) != advise(true):
            return False
    return True


def _facts(state):
    count = state.rules, state.tally.pile, state.tally.belief
    return state.hands, state.last, state.scores, state.round, *count


def false_alarms(seed):
    """I sit in seat 1, and play as any classmate does, with no advice shown."""
    clean, game = dealt_game(Rules(), random.Random(seed)), Game(Setup(known=HABITS))
    for at, token in enumerate(clean.tokens):
        game = _after_true_noes(game.appended(token), clean, at)
    return game.keys.count(HIT_KEY)


def mending_time(seed):
    """Seconds to rank the mends of the first refused key, after a fifth were missed."""
    rng = random.Random(seed)
    clean, log = dealt_game(Rules(), rng), Log(Rules())
    for token, spot in zip(clean.tokens[:100], clean.spots, strict=False):
        missed = token.kind == Kind.CARD and spot.slot < 2 and rng.random() < 0.2
        if log.take_while_possible(parse("?") if missed else [token]):
            break
    game = Game(Setup(known=HABITS), tuple(log.tokens))
    while not game.waiting:
        game = game.appended(*parse(rng.choice(CARDS + "s")))
    started = time.perf_counter()
    question_of(game)
    return time.perf_counter() - started


def rows():
    overall = Counter()
    rules_first = 0
    lines, silents = [], []
    for slip in SLIPS:
        results = [trial(slip, seed) for seed in range(SEED, SEED + _GAMES)]
        counts = Counter(verdict for verdict, _, _ in results)
        counts["place"] = sum(verdict == "right" and bool(o.places) for verdict, o, _ in results)
        counts["third"] = sum(verdict == "right" and third for verdict, _, third in results)
        overall += counts
        if slip == "wrong card":
            rules_first = sum(bool(o) and "Wrong setting" in o.text for _, o, _ in results)
        silents.append(counts["silent"])
        columns = ("at once", "right", "wrong", "harmless", "unfinished", "silent")
        lines.append([slip, *(str(counts[column]) for column in columns)])
    header = ["mended at once", "first mend right", "first mend wrong", "harmless", "unfinished"]
    yield Grid([f"of {_GAMES} games", *header, "silent"], lines)
    yield at_most("silent slips, of the worst kind", 100 * max(silents) / _GAMES, 2, "%", 1)
    good = overall["at once"] + overall["right"]
    noticed = good + overall["wrong"]
    what = f"the first suggestion is right, of {noticed:,} noticed slips"
    yield Row(what, f"{good / noticed:.1%}", "≥ 90%", good >= 0.9 * noticed)
    by_yes = (good - overall["third"]) / noticed
    yield Row("counting the mend that follows Yes and No as wrong", f"{by_yes:.1%}")
    unaided = (good - overall["place"]) / noticed
    yield Row("counting a mend that has to ask for the place as wrong", f"{unaided:.1%}")
    yield Row(
        "a wrong card whose first suggestion is a wrong setting", f"{rules_first} of {_GAMES}"
    )
    differs, mended = overall["differs"], overall["differs"] + overall["right"]
    yield Row("mended games whose advice differs", f"{differs} of {mended:,}", "0", not differs)
    asked = sum(map(false_alarms, range(SEED, SEED + 100))) / 100
    what = '"Did seat … stand?" with no slip, over 100 games'
    yield Row(what, f"{asked:.2f} times a game", "≤ 1", asked <= 1)
    times = [mending_time(seed) for seed in range(SEED, SEED + 40)]
    what = "ranking the mends when a fifth of the dealt cards were missed, median of 40"
    yield Row(what, f"{percentile(times, 0.5):.2f} s")
    yield Row("the slowest of those", f"{max(times):.2f} s")
