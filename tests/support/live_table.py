"""A game at the live table, driven as the screens drive it."""

from concurrent.futures import Future

from onesuit import Rules
from onesuit.agents.names import NAMES
from onesuit.blackjack.rules import HABITS
from onesuit.live.adviser import Adviser
from onesuit.live.commands import Answer, Key
from onesuit.live.game.game import Game
from onesuit.live.game.menu import AgentOffer
from onesuit.live.game.setup import Setup
from onesuit.live.live_game import LiveGame
from onesuit.live.storage.saved_game import SavedGame
from onesuit.live.worker import Worker
from onesuit.transcript.tokens import spelled

ANY_AGENT = AgentOffer(lambda: NAMES, str, True)


class Idle(Worker):
    """For tests that need no advice. It never starts a job."""

    def __init__(self):
        pass

    def submit(self, function):
        return Future()


def live(saved, rehearsal=None):
    return LiveGame(saved, Adviser(Idle(), Idle()), ANY_AGENT, rehearsal)


def game_after(text="", seat=1, rounds=20, known=(), **rules):
    """A habit among `rules` is one that the student has stated."""
    known = tuple(name for name in HABITS if name in known or name in rules)
    setup = Setup(rules=Rules(**rules), seat=seat, rounds=rounds, known=known)
    table = live(SavedGame.begin(Game(setup)))
    key(table, text)
    return table


def advised(table):
    """The view of the same game, once its advice is there."""
    advising = LiveGame(table.saved, Adviser(), ANY_AGENT)
    advising.adviser.prepare(advising.game).wait()
    return advising.view(patience=100)


def restarted(table):
    return live(SavedGame.open(table.saved.path, Setup()))


def key(table, text):
    for word in text.split():
        table.do(Key(word))


def keyed(table):
    return spelled(table.game.keys)


def waiting(table):
    return spelled(table.game.waiting)


def said(table):
    return table.saved.stored.history.said


def asked(table):
    return table.saved.stored.history.question


def shown(table):
    return table.view(0)


def hands(table):
    felt = shown(table).table
    return [" ".join(hand.cards) for hand in (*felt.seats, felt.dealer)]


def scores(table):
    return [seat.score for seat in shown(table).table.seats]


def offers(table):
    return [option.text for option in asked(table).options]


def answer(table, words, **more):
    table.do(Answer(next(n for n, text in enumerate(offers(table)) if words in text), **more))
