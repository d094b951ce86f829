"""The table without a keyboard: transcript in, line by line, and plain text out."""

import sys
from functools import partial
from typing import TYPE_CHECKING

from onesuit.errors import OnesuitError
from onesuit.live.adviser import Adviser
from onesuit.live.commands import pasted
from onesuit.live.game import keying
from onesuit.live.game.game import Game
from onesuit.live.history import History
from onesuit.live.storage.saved_game import SavedGame
from onesuit.live.views.controls import PLAY_KEYS
from onesuit.live.views.table import table_view
from onesuit.terminal.drawing import Line, advice_lines, final_lines, table_lines, waiting_lines
from onesuit.transcript.tokens import MAX_CHARACTERS, Token
from onesuit.transcript.wording import key_names

if TYPE_CHECKING:
    from onesuit.live.practice.play import Practice

_WIDTH = 79
_PATIENCE = 3600.0  # Seconds.


def run_piped(saved: SavedGame) -> None:
    adviser = Adviser()
    number = 0
    while line := sys.stdin.buffer.readline(MAX_CHARACTERS + 1):
        number += 1
        try:
            if tokens := pasted(line.decode("utf-8-sig", errors="replace")):
                saved.change(partial(_with_line, tokens))
        except OnesuitError as error:
            earlier = f"Earlier lines are saved in {saved.path}."
            raise OnesuitError(f"Line {number}: {error}\n{saved.unsaved or earlier}") from None
        _print_advice(saved.game, adviser)
    if number == 0:
        _print_advice(saved.game, adviser)
    game = saved.game
    view = table_view(game.state, game.setup.seat, game.setup.rounds)
    ending = final_lines(view, _WIDTH) if view.over else [("", view.prompt)]
    _print(table_lines(view, _WIDTH) + waiting_lines(key_names(game.waiting), _WIDTH) + ending)
    if saved.unsaved:
        raise OnesuitError(saved.unsaved)
    print(f"Saved in {saved.path}")


def _with_line(tokens: list[Token], history: History) -> History:
    """Add a line, whole or not at all, as a pipe cannot be asked. It may add rounds."""
    game = history.game
    if game.waiting:
        waiting = key_names(game.waiting)
        raise OnesuitError(f"These keys wait: {waiting}. Mend that with `onesuit table --resume`.")
    game = keying.raise_if_waiting(
        keying.with_cards_placed(game.appended(*tokens).with_enough_rounds())
    )
    return history.leading_to(game, is_keying=True)


def play_piped(practice: "Practice") -> None:
    """Play a game in which each of my turns takes a word: h, s or d. It stops where they do."""
    words = (word for line in sys.stdin for word in line.replace(",", " ").lower().split())
    while practice.waits_for != "nothing":
        practice.step()
        practice.skip_ahead()
        _print(table_lines(practice.view().table, _WIDTH, False))
        if practice.waits_for == "action":
            print(f"Your turn: {'h, s or d' if practice.double else 'h or s'}?", flush=True)
            if (word := next(words, None)) is None:
                return
            practice.act(PLAY_KEYS.get(word, word))


def _print_advice(game: Game, adviser: Adviser) -> None:
    if game.is_my_turn:
        chosen = adviser.prepare(game)
        if chosen.is_training:
            print(f"Training {chosen.name} for this table, once.", file=sys.stderr, flush=True)
        chosen.wait()
        _print(advice_lines(adviser.view(game, _PATIENCE), _WIDTH))


def _print(lines: list[Line]) -> None:
    print(*(text for _, text in lines), sep="\n", flush=True)
