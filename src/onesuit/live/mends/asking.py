"""The one question that a game raises now, if any. Only a refusal holds up the keys."""

from dataclasses import replace
from functools import lru_cache

from onesuit.blackjack.hands import hand_name
from onesuit.live.game import habits
from onesuit.live.game.value import Game
from onesuit.live.mends.doubts import doubtful_hit
from onesuit.live.mends.plausibility import Budget
from onesuit.live.mends.question import Option, Question
from onesuit.live.mends.ranking import ranked_mends
from onesuit.live.mends.refusal import refusal
from onesuit.transcript.meanings import other_rules_in_words, refill_name
from onesuit.transcript.tokens import HIT_KEY, STAND_KEY, parse

_DOUBT_WORK = 6000  # This search is made for each key while the question stands.
_CLEARLY = 2.5  # Another mend is left out if the stand is this many times likelier.


@lru_cache(maxsize=4)  # Ranking the mends is slow, and both the view and the answer need them.
def question_of(game: Game) -> Question | None:
    if game.waiting:
        return refusal(game)
    if game.cursor:
        return None
    if game.is_over:
        return _about_a_stand(game)
    return _about_the_shuffle(game) or _about_a_stand(game) or _about_the_rules(game)


def _about_the_shuffle(game: Game) -> Question | None:
    """An answer is a fact about this shuffle. For later ones it only changes the guess."""
    refills = habits.refills_in_doubt(game)
    if not refills:
        return None
    at = len(game.keys)
    while game.log.state_before(at).tally.refill:  # The fact goes before the shuffle that it is of.
        at -= 1
    options = []
    for rules, (refill, *alike) in refills.items():
        stated = game.edited(at, 0, parse(f"refill={refill.source}")).set_up(rules=rules)
        text = refill_name(refill).capitalize()
        # Bust hands that are finished need no second name.
        if alike and refill.source == "new-deck":
            text += f", or {refill_name(alike[0])}"
        options.append(Option.leading_to(stated, text, is_guess=rules == game.setup.rules))
    return Question("habit", "The pile is empty. What did the dealer shuffle?", tuple(options))


def _about_a_stand(game: Game) -> Question | None:
    """Yes and No come first. Another mend follows if it is about as likely, or likelier."""
    doubt = doubtful_hit(game.log, game.advised)
    if doubt is None:
        return None
    text = f"Did seat {doubt.seat + 1} stand on {hand_name(doubt.hand)}"
    if doubt.round <= game.state.rounds_played:
        text += f" in round {doubt.round}"
    if doubt.stands == 2:
        text += ", and the next seat too"
    elif doubt.stands > 2:
        text += f", and the next {doubt.stands - 1} seats too"
    stood = game.edited(doubt.at, 0, [STAND_KEY] * doubt.stands)
    hit = game.edited(doubt.at, 0, [HIT_KEY])
    options = [Option.leading_to(stood, "Yes, it stood"), Option.leading_to(hit, "No, it hit")]

    earlier = game.log.following(game.keys[:-1])
    ranked = ranked_mends(game, earlier, game.keys[-1:], Budget(_DOUBT_WORK))
    of_stand = sum(weight for weight, mend in ranked if mend.outcomes[0].game == stood)
    others = [(weight, mend) for weight, mend in ranked if mend.outcomes[0].game != stood]
    if others and doubt.stands <= 2 and _CLEARLY * others[0][0] > of_stand:
        options.append(others[0][1])
    return Question("stand", f"{text}?", tuple(options))


def _about_the_rules(game: Game) -> Question | None:
    rules = None if game.keeps_rules else habits.clearly_favoured(game)
    if rules is None:
        return None
    switch = Option.leading_to(replace(game, setup=habits.switched(game.setup, rules)), "Switch")
    keep = Option.leading_to(replace(game, keeps_rules=True), "Keep my rules")
    text = f"The cards suggest that {other_rules_in_words(game.setup.rules, rules)}."
    return Question("rules", text, (switch, keep))
