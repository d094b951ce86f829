"""The routes of the live table. Every change answers with all that the page shows."""

from dataclasses import replace

from onesuit.document import Document
from onesuit.errors import OnesuitError
from onesuit.explain.review import PlottedDocument
from onesuit.live.game.game import Game
from onesuit.live.game.menu import MenuItem
from onesuit.live.game.setup import Setup
from onesuit.live.live_game import LiveGame
from onesuit.live.storage.saved_game import SavedGame, StaleError
from onesuit.live.views.game import GameView, RoundView, round_view
from onesuit.web import forms
from onesuit.web.answers import Done, NotDone
from onesuit.web.router import Router
from onesuit.web.server_state import ServerState

_PATIENCE = 0.25  # Seconds that an answer waits for advice. After that the page asks again.


def table_routes(shared: ServerState) -> Router:
    router = Router(prefix="/api")

    @router.post("/games")
    def begin(form: forms.NewGame) -> GameView:
        return look_at(shared, shared.keep(SavedGame.begin(Game(setup_from(shared, form)))))

    @router.get("/games/{name}")
    def look(name: str) -> GameView:
        return look_at(shared, name)

    @router.post("/games/{name}/changes")
    def change(name: str, form: forms.ChangeRequest) -> Done | NotDone:
        """Make one change. A refused `key` is done too: it waits, and `trouble` says why."""
        with shared.game(name) as live:
            try:
                _apply(live, form)
            except StaleError as error:
                return NotDone(**vars(_view(live, name)), outcome="stale", error=str(error))
            except OnesuitError as error:
                return NotDone(**vars(_view(live, name)), outcome="refused", error=str(error))
            return Done(**vars(_view(live, name)), outcome="done")

    @router.get("/games/{name}/menu")
    def menu(name: str) -> list[MenuItem]:
        with shared.game(name) as live:
            return live.menu()

    @router.post("/games/{name}/pause")
    def pause(name: str, form: forms.Pause) -> GameView:
        with shared.game(name) as live:
            if live.rehearsal is None:
                raise OnesuitError("Only a rehearsal can be paused.")
            live.rehearsal.pause(form.paused)
        return look_at(shared, name)

    @router.get("/games/{name}/rounds/{number}")
    def earlier_round(name: str, number: int) -> RoundView:
        with shared.game(name) as live:
            return round_view(live.game, number)

    @router.get("/games/{name}/why")
    def why(name: str) -> Document:
        with shared.game(name) as live:
            document = live.adviser.why(live.game)
        return document.result()

    @router.get("/games/{name}/review")
    def review(name: str, of_play: bool = False) -> PlottedDocument | Document:
        """The game's review. For a rehearsal it is the keying's report, unless `of_play`."""
        with shared.game(name) as live:
            if live.rehearsal and not of_play:
                return live.rehearsal.report()
            found = live.adviser.review(live.game)
        return found.result().for_page()

    return router


def setup_from(shared: ServerState, form: forms.NewGame) -> Setup:
    return replace(form.over(shared.usual), agent=shared.checked_agent(form.agent))


def look_at(shared: ServerState, name: str) -> GameView:
    with shared.game(name) as live:
        live.saved.refresh()
        return _view(live, name)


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
