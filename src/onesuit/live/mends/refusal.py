"""What the table asks about keys that wait."""

from onesuit.blackjack.rules import MAX_ROUNDS
from onesuit.errors import ImpossibleCardError
from onesuit.live.game import keying
from onesuit.live.game.value import Game
from onesuit.live.mends.plausibility import Budget
from onesuit.live.mends.question import Option, Question
from onesuit.live.mends.ranking import ranked_mends
from onesuit.transcript.tokens import parse
from onesuit.transcript.wording import counted, key_name, key_names

_RANKED = 6  # Mends. Those that always work come after them.
_WORK = 20_000  # For the search through slips, in units of `State.work`: a fraction of a second.
_LOOK_AHEAD = 12  # Waiting keys that a mend should let in too.


def refusal(game: Game) -> Question:
    waiting = game.waiting
    cause = keying.why_waiting(game)
    text = str(cause).splitlines()[0]
    if isinstance(cause, keying.GameOverError):
        return Question("refusal", text, (_extra_rounds(game), _dropping(game, len(waiting))))
    mends = _ranked(keying.as_placed(game))
    if len(waiting) > 1:
        text = f"{counted(len(waiting), 'key')} wait. {text}"
        stray = _stray_keys(game)
        mends.insert(0 if stray else len(mends), _dropping(game, stray or 1))
    elif game.log.tokens[-1:] == [waiting[0]]:
        text += " Keyed twice? Just key on."
    else:
        text += " A typo? Just key the right one."
    mends.append(_dropping(game, len(waiting)))
    if isinstance(cause, ImpossibleCardError):
        placed = keying.as_placed(game)
        lost = placed.edited(len(placed.log.tokens), 0, parse("lost"))
        mends.append(Option.leading_to(lost, "Just go on, with estimates until a Shuffle"))
    return Question("refusal", text, tuple(mends))


def _ranked(game: Game) -> list[Option]:
    """Those that let in all the waiting keys or, failing that, the first."""
    budget = Budget(_WORK)
    mends = ranked_mends(game, game.log, game.waiting[:_LOOK_AHEAD], budget)
    if not mends and len(game.waiting) > 1:
        mends = ranked_mends(game, game.log, game.waiting[:1], budget)
    all_dropped = game.keys[: len(game.log.tokens)]  # It is offered anyway.
    return [mend for _, mend in mends if mend.outcomes[0].game.keys != all_dropped][:_RANKED]


def _stray_keys(game: Game) -> int:
    """How many refused keys lead the queue, if the user then keyed on and all that would go in."""
    for count in range(1, min(len(game.waiting) - 1, _LOOK_AHEAD)):
        rest = game.waiting[count : count + _LOOK_AHEAD]
        if Budget(_WORK // 10).chance_of(game.state.copy(), rest):
            return count
        if Budget(_WORK // 10).chance_of(game.state.copy(), rest[:1]):
            break
    return 0


def _dropping(game: Game, count: int) -> Option:
    waiting = game.waiting
    text = f"Drop {key_names(waiting[:count])}"
    if count == 1:
        text = f"Drop that {key_name(waiting[0])}"
    if count < len(waiting):
        text += ", and enter the rest"
    return Option.leading_to(game.edited(len(game.log.tokens), count), text)


def _extra_rounds(game: Game) -> Option:
    longer = game.long_enough()
    if longer == game:  # Its card is impossible too, which is then the next question.
        longer = game.set_up(rounds=min(MAX_ROUNDS, game.state.rounds_played + 1))
    extra = longer.setup.rounds - game.state.rounds_played
    return Option.leading_to(
        longer, f"Play {extra} extra rounds" if extra > 1 else "Play an extra round"
    )
