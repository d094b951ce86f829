"""What the table asks about keys that wait."""

from onesuit.blackjack.rules import MAX_ROUNDS
from onesuit.errors import ImpossibleCardError
from onesuit.live.game import keying
from onesuit.live.game.game import Game
from onesuit.live.questions.question import Option, Question
from onesuit.live.questions.ranking import ranked_mends
from onesuit.transcript.tokens import Kind, parse
from onesuit.transcript.wording import counted, key_name, key_names

_RANKED = 6  # Mends. Those that always work come after them.
_WORK = 20_000  # For the search through slips, in units of `State.work`: a fraction of a second.
_LOOK_AHEAD = 12  # Waiting keys that a mend should let in too.


def refusal(game: Game) -> Question:
    """Why the first waiting key is refused, with the mends and then some ways to go on."""
    waiting = game.waiting
    cause = keying.why_waiting(game)
    text = str(cause).splitlines()[0]
    drop_all = _dropping(game, len(waiting))
    if isinstance(cause, keying.GameOverError):
        more = [_extra_rounds(game)] if waiting[0].kind == Kind.CARD else []
        return Question("refusal", text, (*more, drop_all))
    placed = keying.as_placed(game)
    mends = _ranked(placed)
    if len(waiting) > 1:
        text = f"{counted(len(waiting), 'key')} wait. {text}"
        drop_first = _dropping(game, 1)
        if all(mend.outcomes != drop_first.outcomes for mend in mends):
            mends.append(drop_first)
    mends.append(drop_all)
    if isinstance(cause, ImpossibleCardError):
        lost = placed.edited(len(placed.log.tokens), 0, parse("lost"))
        mends.append(Option.leading_to(lost, "Just go on, with estimates until a Shuffle"))
    return Question("refusal", text, tuple(mends))


def _ranked(game: Game) -> list[Option]:
    """The mends that let in all the waiting keys or, failing that, the first."""
    entered = len(game.log.tokens)
    mends = ranked_mends(game, entered, entered + _LOOK_AHEAD, _WORK)
    if not mends and len(game.waiting) > 1:
        mends = ranked_mends(game, entered, entered + 1, _WORK)
    all_dropped = game.keys[:entered]  # It is offered anyway.
    return [mend for _, mend in mends if mend.outcomes[0].game.keys != all_dropped][:_RANKED]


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
