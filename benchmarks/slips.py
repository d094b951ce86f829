"""One slip is put into each seeded game (three to five seats, one suit), and the rest is keyed as
it happened. A slip is *noticed* when a key is refused. If the refused key is the slip itself,
it is *mended at once*: the table's first advice is to key the right one. Otherwise the first
suggested mend is *right* if applying it gives the very game that was dealt, with the card and
place that it asks for read off the table. An unannounced shuffle is between rounds. After the true
mend, the advice must equal the clean game's at every later decision.
"""

import random
from collections import Counter

from benchmarks.shared import SEED, Row
from onesuit import NoDecisionError, Rules, advise
from onesuit.agents.loading import load_agent
from onesuit.game.round import ACTIONS
from onesuit.session.practice import dealer_for
from onesuit.session.session import Session
from onesuit.session.trouble import Trouble
from onesuit.table.log import Log
from onesuit.table.saved_game import Setup
from onesuit.table.table import Table
from onesuit.table.tokens import Kind, parse

SLIPS = ("wrong card", "skipped card", "doubled key", "forgotten s", "unannounced shuffle")
CARDS = parse("A 2 3 4 5 6 7 8 9 T")
_ROUNDS, _GAMES = 6, 300


def dealt_game(rules, seed, shuffle_before):
    """A game's tokens. Each seat is a chart player, a dealer's mimic or a counter."""
    rng, dealer = random.Random(seed), dealer_for(rules, _ROUNDS, seed)
    agents = [
        load_agent(rng.choice(["basic", "basic", "dealer", "exact"]), rules) for _ in range(5)
    ]
    for round in range(_ROUNDS):
        if round == shuffle_before:
            dealer.shuffle_early()
        dealer.deal()
        while dealer.turn is not None:
            dealer.act(ACTIONS.index(agents[dealer.turn].act(dealer.observe())))
    dealer.tell()
    return dealer.log


def make_slip(slip, log, rng):
    """Where it is, how many true tokens it loses, and what is keyed in their place."""
    wanted = {
        "forgotten s": lambda t: t.text == "s",
        "unannounced shuffle": lambda t: t.text == "shuffle",
    }
    fits = wanted.get(slip, lambda token: slip == "doubled key" or token.kind == Kind.CARD)
    at = rng.choice([n for n in range(log.round_starts[-3]) if fits(log.tokens[n])])
    if slip == "wrong card":
        return at, 1, [rng.choice([card for card in CARDS if card != log.tokens[at]])]
    return (at + 1, 0, [log.tokens[at]]) if slip == "doubled key" else (at, 1, [])


def same_game(rules, tokens, clean):
    log = Log(rules)
    return not log.take_while_possible(tokens) and _facts(log.state) == _facts(clean)


def _facts(state):
    return state.hands, state.last, state.scores, state.round, state.tally.pile


def trial(slip, seed):
    rng = random.Random(f"{slip}{seed}")
    rules = Rules(seats=rng.choice([3, 4, 5, 5]), reshuffle=rng.choice(["discards", "fresh"]))
    clean = dealt_game(rules, seed, rng.randrange(1, 4) if "shuffle" in slip else None)
    at, lost, keyed = make_slip(slip, clean, rng)
    session = Session.begin(Setup(rules=rules))
    session.edit(0, 0, clean.tokens[:at] + keyed + clean.tokens[at + lost :])
    verdict = _first_suggestion(session, clean, at, lost, keyed)
    session.edit(at, len(keyed), clean.tokens[at : at + lost])
    assert not session.waiting
    return verdict, all(_advice(session.log, n) == _advice(clean, n) for n in range(at, at + 25))


def _first_suggestion(session, clean, at, lost, keyed):
    if (trouble := Trouble.of_waiting(session)) is None:
        return "unnoticed"
    refused_at, mend = len(session.log.tokens), trouble.mends[0]
    if keyed and refused_at == at:
        return "at once"
    if not hasattr(mend, "index"):
        return "wrong"
    tokens, truth = (
        [*session.log.tokens, trouble.token],
        clean.state_before(refused_at + 1 + lost - len(keyed)),
    )
    # Where the mend asks for a card or a place, the student reads it off the table.
    inserts = [[card] for card in CARDS] if mend.asks_card else [list(mend.insert)]
    places = range(mend.index, mend.index + max(1, len(mend.places)))
    mended = (tokens[:n] + new + tokens[n + mend.remove :] for n in places for new in inserts)
    if not any(same_game(clean.rules, each, truth) for each in mended):
        return "wrong"
    return "right, given the place" if mend.places else "right"


def _advice(log, length):
    table = Table(log.rules)
    table._log.extend(log.tokens[:length])
    try:
        return advise(table)
    except NoDecisionError:
        return None


def rows():
    overall, unequal = Counter(), 0
    for slip in SLIPS:
        results = [trial(slip, seed) for seed in range(SEED, SEED + _GAMES)]
        counts = Counter(verdict for verdict, _ in results)
        counts["right"] += counts["right, given the place"]
        unequal += sum(not equal for _, equal in results)
        overall += counts
        noticed, later = _GAMES - counts["unnoticed"], counts["right"] + counts["wrong"]
        yield Row(
            slip,
            f"{noticed / _GAMES:.0%} noticed; {counts['at once']} mended at once; first mend right "
            f"in {counts['right']} of the other {later}",
        )
    later = overall["right"] + overall["wrong"]
    share = (overall["at once"] + overall["right"]) / (overall["at once"] + later)
    yield Row("all noticed slips: the first advice is right", f"{share:.1%}", "≥ 80%", share >= 0.8)
    unaided = share - overall["right, given the place"] / (overall["at once"] + later)
    yield Row("counting a mend that has to ask for the place as wrong", f"{unaided:.1%}")
    yield Row("of those noticed only later", f"{overall['right'] / later:.1%}")
    yield Row(
        "mended games whose advice differs",
        f"{unequal} of {_GAMES * len(SLIPS):,}",
        "0",
        unequal == 0,
    )
