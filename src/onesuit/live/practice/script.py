"""What the dealer does in a rehearsal, and how it is called out."""

import random
import secrets
from collections import deque
from typing import NamedTuple

from onesuit.agents.loading import load_agent, load_opponents
from onesuit.blackjack.deal import DEALER
from onesuit.blackjack.round import ACTIONS, CHOICE
from onesuit.blackjack.rules import Rules, check_rounds
from onesuit.live.game.setup import Setup
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.dealing import Dealer
from onesuit.transcript import wording
from onesuit.transcript.evidence import dealers
from onesuit.transcript.log import Log
from onesuit.transcript.state import State
from onesuit.transcript.tokens import MISSED, STAND_KEY, Kind, Token, parse
from onesuit.transcript.wording import refill_name

# The chance of each in a round.
_EARLY_SHUFFLES = 0.12
_UNSEEN_CARDS = 0.15
_LONG_PAUSE = 3  # Times the pace: before a deal, and before each of my decisions.


class Cue(NamedTuple):
    token: Token
    text: str
    pause: int  # Before it, in paces.


def fresh_seed() -> int:
    return secrets.randbelow(10**6)


def dealer_for(rules: Rules, rounds: int, seed: int) -> Dealer:
    check_rounds(rounds)
    game = Dealer(rules, rounds)
    game.begin(root_seed(seed, Purpose.PLAY), 0)
    return game


def write_script(setup: Setup, seed: int, unknown_habits: bool = False) -> Log:
    """The game as a perfect student would key it. My seat follows the advice."""
    rng = random.Random(seed)
    rules = rng.choice(dealers(setup.rules)) if unknown_habits else setup.rules
    dealer = dealer_for(rules, setup.rounds, seed)
    others = load_opponents(setup.opponents_at(rules.seats), rules, setup.seat)
    me = load_agent(setup.agent, rules, others)
    hides = False
    for round in range(setup.rounds):
        if round and rng.random() < _EARLY_SHUFFLES:
            dealer.shuffle_early()
        dealer.deal()
        # A bust that nobody saw, and that was cleared, would need more than a key.
        hides |= rng.random() < _UNSEEN_CARDS and not rules.clear_busts
        while (turn := dealer.turn) is not None:
            mine = turn + 1 == setup.seat
            action = (me if mine else others.at(turn + 1)).act(dealer.observe())
            dealer.act(ACTIONS.index(action))
            if hides and dealer.turn != turn:
                hides = not _hide(dealer.untold, action, mine, rules)
    dealer.tell()
    return dealer.log


def _hide(tokens: deque[Token], action: str, mine: bool, rules: Rules) -> bool:
    """Hide the card that ends a rival's turn, or a lone seat's round. False if none does."""
    if rules.seats == 1:
        tokens.pop()
        tokens += parse("? next")
    elif mine or action == "stand":
        return False
    elif action == "double":
        tokens[1] = MISSED
    else:
        tokens[0] = STAND_KEY
        tokens.appendleft(MISSED)
    return True


def cues_of(script: Log, seat: int) -> list[Cue]:
    """What is called out for each of the script's tokens. `seat` is the student's."""
    cues = []
    for _, state, token in script.steps():
        mine = state.due + 1 == seat and state.due != DEALER
        who = "You" if mine else wording.who(state.due).capitalize()
        texts = {
            "?": f"{who}: an unseen card",
            "shuffle": "The dealer shuffles",
            "next": "The round ends",
        }
        text = texts.get(token.text, f"{who}: {wording.key_name(token)}")
        if token.kind == Kind.CARD:
            text += _shuffle_words(state, token)
        slow = state.between_rounds or (mine and state.round.phase == CHOICE)
        cues.append(Cue(token, text, _LONG_PAUSE if slow else 1))
    return cues


def _shuffle_words(before: State, card: Token) -> str:
    """How a cue tells of the shuffle that came just before its card, or just after."""
    after = before.copy()
    after.apply(card)
    if before.tally.refill is None and (refill := before.upcoming().tally.refill):
        return f", after shuffling {refill_name(refill)}"
    if after.tally.refill:
        return f". Then the dealer shuffles {refill_name(after.tally.refill)}"
    return ""
