"""A student who makes no slip, at the table of a dealer whose habits they were not told."""

import math
from collections import Counter

from onesuit import Rules, Table, advise
from onesuit.agents.loading import load_agent
from onesuit.blackjack.cards import RANKS, copies
from onesuit.blackjack.charts import ALL_BASIC
from onesuit.live.agreement import checked_advice
from onesuit.live.commands import Answer, Key
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.history import History
from onesuit.transcript.evidence import dealers
from tests.support.card_dealer import CardDealer

DEALERS = dealers(Rules())


def clean_night(rules, seed, answers=False, advises=False, rounds=20):
    """What went wrong. The count is held against the dealer's real pile at every decision.

    Shuffle is never keyed. With `advises`, advice is held against that under the true rules.
    """
    dealer, truth, found = CardDealer(rules, seed), Table(rules), Counter()
    plain = Rules(seats=rules.seats, suits=rules.suits, hole=rules.hole, deal=rules.deal)
    history = History(Game(Setup(rules=plain, rounds=rounds)))
    agent = load_agent("exact", plain)

    def do(command):
        nonlocal history
        history = history.after(command, None)

    def answer_truly():
        """The student has seen the dealer shuffle, and taps the button that says which cards."""
        question = history.question if answers and dealer.shuffled else None
        if question and question.topic == "habit":
            fits = [_is_of(option, dealer.shuffled, dealer.hole) for option in question.options]
            found["questions"] += 1
            do(Answer(max(n for n, it in enumerate(fits) if it)))  # The last is the most exact.

    def check_advice():
        checked = checked_advice(history.game.dealers, rounds, agent, ALL_BASIC)
        true = advise(truth).ev
        is_true = all(math.isclose(checked.advice.ev[a], true[a], abs_tol=1e-9) for a in true)
        found["exact"] += checked.advice.exact
        found["falsely exact"] += checked.advice.exact and not is_true
        found["asked again"] += checked.action_in_doubt

    def decide(seat):
        answer_truly()
        tally = history.game.state.upcoming().tally
        if history.game.state.tally.pile.left or not dealer.pile:
            tally = history.game.state.tally
        real = Counter(card.number for card in dealer.pile)
        if dealer.hole and dealer.hole.deck == dealer.decks:
            real[dealer.hole.number] += 1
        counted = Counter({card: copies(tally.pile.unseen, card) for card in RANKS})
        found["decisions"] += 1
        found["miscounted"] += (tally.pile.left, counted) != (len(dealer.pile), real)
        if advises:
            check_advice()
        return dealer.loosely(seat)

    for word in dealer.play(rounds, decide):
        answer_truly()
        do(Key(word))
        truth.enter(word)
        if word not in ("s", "d") and not truth._log.state.tally.refill:
            dealer.shuffled = None
        if history.game.waiting:
            return found + Counter(refused=1)
    found["wrong scores"] += list(history.game.state.scores[: rules.seats]) != dealer.scores
    return found


def _is_of(option, cards, hole):
    tally = option.outcomes[0].game.state.upcoming().tally
    size = tally.pile.left + (hole in cards)
    real = Counter(card.number for card in cards)
    return size == len(cards) and all(
        real[card] <= copies(tally.pile.unseen, card) for card in RANKS
    )
