"""The routes of the live table. Every change answers with all that the page shows."""

from dataclasses import dataclass, replace
from typing import Literal

from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.explain.review import PlottedDocument
from onesuit.live.game.game import Game
from onesuit.live.game.menu import MenuItem
from onesuit.live.live_game import LiveGame
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.practice.script import write_script
from onesuit.live.storage.saved_game import SavedGame, StaleError
from onesuit.live.views.game import GameView, RoundView, round_view
from onesuit.web import forms
from onesuit.web.router import Router
from onesuit.web.server_state import ServerState

_PATIENCE = 0.25  # Seconds that an answer waits for advice. After that the page asks again.

routes = Router()


@dataclass(frozen=True, kw_only=True)
class Done(GameView):
    outcome: Literal["done"]


@dataclass(frozen=True, kw_only=True)
class NotDone(GameView):
    """Nothing has changed."""

    outcome: Literal["refused", "stale"]
    error: str


@routes.post("/games")
def begin(shared: ServerState, form: forms.NewGame) -> GameView:
    return look(shared, shared.keep(SavedGame.begin(Game(shared.setup_from(form)))))


@routes.post("/rehearsals", slow=True)
def begin_rehearsal(shared: ServerState, form: forms.NewRehearsal) -> GameView:
    setup = shared.setup_from(form)
    script = write_script(setup, form.seed_or_fresh(), form.unknown_habits)
    rehearsal = Rehearsal.begin(setup, script, form.pace)
    return look(shared, shared.keep(rehearsal.saved, rehearsal))


@routes.get("/games/{name}")
def look(shared: ServerState, name: str) -> GameView:
    with shared.game(name) as live:
        live.saved.refresh()
        return _view(live, name)


@routes.post("/games/{name}/changes")
def change(shared: ServerState, name: str, form: forms.ChangeRequest) -> Done | NotDone:
    """Make one change. A refused `key` is done too: it waits, and `trouble` says why."""
    with shared.game(name) as live:
        try:
            _apply(live, form)
        except StaleError as error:
            return NotDone(**vars(_view(live, name)), outcome="stale", error=str(error))
        except OnesuitError as error:
            return NotDone(**vars(_view(live, name)), outcome="refused", error=str(error))
        return Done(**vars(_view(live, name)), outcome="done")


@routes.get("/games/{name}/menu")
def menu(shared: ServerState, name: str) -> list[MenuItem]:
    with shared.game(name) as live:
        return live.menu()


@routes.post("/games/{name}/pause")
def pause(shared: ServerState, name: str, form: forms.Pause) -> GameView:
    with shared.game(name) as live:
        if live.rehearsal is None:
            raise OnesuitError("Only a rehearsal can be paused.")
        live.rehearsal.pause(form.paused)
    return look(shared, name)


@routes.get("/games/{name}/rounds/{number}")
def earlier_round(shared: ServerState, name: str, number: int) -> RoundView:
    with shared.game(name) as live:
        return round_view(live.game, number)


@routes.get("/games/{name}/why")
def why(shared: ServerState, name: str) -> Document:
    with shared.game(name) as live:
        document = live.adviser.why(live.game)
    return document.result()


@routes.get("/games/{name}/review")
def review(shared: ServerState, name: str, of_play: bool = False) -> PlottedDocument | Document:
    """The game's review. For a rehearsal it is the keying's report, unless `of_play`."""
    with shared.game(name) as live:
        if live.rehearsal and not of_play:
            return live.rehearsal.report()
        found = live.adviser.review(live.game)
    return found.result().for_page()


def _view(live: LiveGame, name: str) -> GameView:
    """The game's view, under the page's name for it even if it moved to another file."""
    return replace(live.view(_PATIENCE), name=name)


def _apply(live: LiveGame, form: forms.ChangeRequest) -> None:
    live.saved.refresh()
    if form.request in live.saved.stored.requests:
        return
    if form.revision != live.saved.stored.revision:
        raise StaleError("The game changed in another window.")
    live.do(form.change, request=form.request)
