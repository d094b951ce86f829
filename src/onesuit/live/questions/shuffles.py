"""What the table asks about the dealer's shuffles, while the likely dealers differ on them."""

from collections.abc import Sequence
from dataclasses import replace

from onesuit.blackjack.rules import HABITS, OPTIONS
from onesuit.live.game.game import Game
from onesuit.live.game.guess import SURE, LikelyDealer, rivals
from onesuit.live.questions.question import Option, Question
from onesuit.transcript.tally import Refill, Tally
from onesuit.transcript.tokens import REFILLS, Kind, parse
from onesuit.transcript.wording import refill_name

_CONCEIVABLE = 1e-5  # A dealer who is less likely gets no button.


def about_the_shuffle(game: Game) -> Question | None:
    """Ask which cards replace the empty pile. Each answer is another pile."""
    tally = game.state.tally
    if not game.state.counted or (tally.pile.left > 1 and tally.refill is None):
        return None
    dealers = [dealer for dealer in game.dealers if dealer.probability > _CONCEIVABLE]
    tallies = [dealer.log.state.upcoming().tally for dealer in dealers]
    buttons = _refills_by_pile(tallies)
    if tallies[0].refill is None or len(buttons) < 2:
        return None
    guessed = next(button for button in buttons if tallies[0].refill in button)
    sources = [refill.source for refill in guessed]
    both = zip(dealers, tallies, strict=True)
    if sum(d.probability for d, it in both if it.refill and it.refill.source in sources) >= SURE:
        return None
    if (at := _place_of_answer(game, dealers)) is None:
        return None
    is_due = any(dealer.log.state.tally.pile.left == 0 for dealer in dealers)
    shuffled = game.appended(*parse("shuffle")) if is_due else game  # As the hands lie now.
    options = []
    for refill, *alike in buttons:
        text = refill_name(refill).capitalize()
        # Bust hands that are finished need no other name.
        if alike and refill.source == "new-deck":
            text += f", or {refill_name(alike[0])}"
        answered = shuffled.edited(at, 0, parse(f"refill={refill.source}"))
        options.append(Option.leading_to(answered, text, is_guess=refill.source in sources))
    text = "The pile is empty. What did the dealer shuffle? Answer once it has happened."
    return Question("habit", text, tuple(options))


def about_a_habit(game: Game) -> Question | None:
    """On my turn, ask for the habit that makes likely dealers differ on a past shuffle."""
    state = game.state
    if not (game.is_my_turn and state.counted):
        return None
    pile = state.tally.drawable
    others = [it for it in rivals(game.dealers) if it.log.state.tally.drawable != pile]
    if sum(other.probability for other in others) <= 1 - SURE:
        return None
    rival = others[0].log
    guess = game.log.rules
    name = next(name for name in HABITS if getattr(rival.rules, name) != getattr(guess, name))
    options = []
    for value in OPTIONS[name].values:
        if any(getattr(dealer.log.rules, name) == value for dealer in game.dealers):
            text = OPTIONS[name].words(value).answer.capitalize()
            stated = replace(game, setup=game.setup.stating(name, value))
            options.append(Option.leading_to(stated, text, value == getattr(guess, name)))
    return Question("dealer", OPTIONS[name].question, tuple(options))


def without_last_answer(game: Game) -> Game | None:
    """The game without its latest answer about a shuffle, and the Shuffle that came with it."""
    answers = [at for at, key in enumerate(game.log.tokens) if key.kind == Kind.REFILL]
    if not answers:
        return None
    at = answers[-1]
    cards = 0
    for later, key in enumerate(game.log.tokens[at:], at):
        cards += key.kind == Kind.CARD
        if key.kind == Kind.SHUFFLE and cards <= 1:  # That card emptied the pile.
            return game.edited(later, 1).edited(at, 1)
    return game.edited(at, 1)


def _refills_by_pile(tallies: Sequence[Tally]) -> list[list[Refill]]:
    """The ways to make the new pile, with those together that take the same cards."""
    piles: dict[tuple[int, int], list[Refill]] = {}
    for source in REFILLS:
        for tally in tallies:
            if tally.refill and tally.refill.source == source:
                piles.setdefault(tally.drawable, []).append(tally.refill)
                break
    return list(piles.values())


def _place_of_answer(game: Game, dealers: Sequence[LikelyDealer]) -> int | None:
    """Find where an answer goes: before its shuffle, which some dealers have made already.

    There is no such place if one card needed a shuffle and then emptied that pile too.
    """
    at = len(game.keys)
    while any(dealer.log.state_before(at).tally.refill for dealer in dealers):
        at -= 1
        if game.keys[at].kind == Kind.CARD:
            return at if game.log.state_before(at).tally.pile.left > 0 else None
    return at
