"""A student who makes no slip, at the table of a dealer whose habits they were not told."""

from collections import Counter

from onesuit import Rules
from onesuit.blackjack.cards import RANKS, copies
from onesuit.live.commands import Answer, Key
from onesuit.live.game.habits import refills_in_doubt
from onesuit.live.game.value import Game
from onesuit.live.history import History
from onesuit.live.storage.saved_game import Setup
from onesuit.transcript.evidence import dealers
from tests.support.card_dealer import CardDealer

DEALERS = [rules for rules in dealers(Rules()) if rules.shuffle_when == "needed"]


def clean_night(rules, seed, at_once, answers, rounds=20):
    """What went wrong. A count is held against the dealer's real pile at every decision."""
    dealer, found = CardDealer(rules, seed, at_once=at_once), Counter()
    plain = Rules(seats=rules.seats, suits=rules.suits, hole=rules.hole, deal=rules.deal)
    history = History(Game(Setup(rules=plain, rounds=rounds)))

    def do(command):
        nonlocal history
        history = history.after(command, None)

    def answer_truly():
        """The student has seen the dealer shuffle, and taps the button that says which cards."""
        if not (answers and dealer.shuffled and refills_in_doubt(history.game)):
            return
        options = history.question.options
        true = [
            n for n, option in enumerate(options) if _is_of(option, dealer.shuffled, dealer.hole)
        ]
        assert len(true) == 1, [option.text for option in options]
        found["questions"] += 1
        do(Answer(true[0]))

    def decide(seat):
        answer_truly()
        tally = history.game.state.tally
        real = Counter(card.number for card in dealer.pile)
        if dealer.hole and dealer.hole.deck == dealer.decks:
            real[dealer.hole.number] += 1
        counted = Counter({card: copies(tally.pile.unseen, card) for card in RANKS})
        found["decisions"] += 1
        found["miscounted"] += (tally.pile.left, counted) != (len(dealer.pile), real)
        return dealer.loosely(seat)

    for word in dealer.play(rounds, decide):
        if word != "shuffle":
            answer_truly()
        do(Key(word))
        if word not in ("s", "d", "shuffle") and not history.game.state.tally.refill:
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
