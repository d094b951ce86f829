"""The routes of the live table. Every change answers with all that the page shows."""

import contextlib
from dataclasses import asdict, replace
from typing import Any

from fastapi import APIRouter

from onesuit.errors import InvalidTokenError, OnesuitError, TranscriptError
from onesuit.game.rules import check_seat
from onesuit.session import corrections
from onesuit.session.game_file import progress_of, saved_games
from onesuit.session.questions import CUT_QUESTION, QUESTIONS, SECOND_SUIT, needs_second_suit
from onesuit.session.session import Session, StaleError
from onesuit.session.trouble import Trouble
from onesuit.session.view import history, table_view
from onesuit.table.saved_game import Setup
from onesuit.table.tokens import parse, parse_token
from onesuit.web import forms
from onesuit.web.desk import Desk, OpenGame

Json = dict[str, Any]
_PATIENCE = 0.25  # Seconds that an answer waits for advice. After that the page asks again.
_GAMES_LISTED = 5
_RECENT_TOKENS = 30


def table_routes(desk: Desk) -> APIRouter:
    router = APIRouter(prefix="/api")

    @router.get("/home")
    def home() -> Json:
        return {
            "open": desk.first.file.path.name if desk.first else None,
            "games": _recent_games(),
            "usual": _settings(desk.usual),
            "agents": desk.agents,
            "questions": {name: [q.text, list(q.choices.items())] for name, q in QUESTIONS.items()},
            "cut_question": CUT_QUESTION,
        }

    @router.post("/games")
    def begin(form: forms.NewGame) -> Json:
        with desk.lock:
            return game_state(desk.keep(Session.begin(setup_from(desk, form))))

    @router.get("/games/{name}")
    def look(name: str) -> Json:
        with desk.lock:
            game = desk.game(name)
            game.session.refresh()
            return game_state(game)

    @router.post("/games/{name}/changes")
    def change(name: str, form: forms.ChangeRequest) -> Json:
        """`outcome` is "done", "refused" or "stale". Unless it is done, nothing has changed."""
        with desk.lock:
            game = desk.game(name)
            outcome = _attempt(desk, game, form)
            return game_state(game) | outcome

    @router.get("/games/{name}/history")
    def whole_history(name: str) -> Json:
        with desk.lock:
            session = desk.game(name).session
            entries = history(session.log, session.waiting)
            return {"revision": session.revision, "entries": list(map(asdict, entries))}

    @router.get("/games/{name}/why")
    def why(name: str) -> Json:
        with desk.lock:
            game = desk.game(name)
            document = game.adviser.why(game.session)
        return asdict(document.result())

    @router.get("/games/{name}/review")
    def review(name: str) -> Json:
        with desk.lock:
            game = desk.game(name)
            if game.rehearsal:
                return asdict(game.rehearsal.report())
            found = game.adviser.review(game.session)
        return found.result().for_page()

    return router


def setup_from(desk: Desk, form: forms.NewGame) -> Setup:
    check_seat(form.rules(), form.seat)
    agent = desk.checked_agent(form.agent)
    return replace(desk.usual, rules=form.rules(), seat=form.seat, rounds=form.rounds, agent=agent)


def game_state(game: OpenGame) -> Json:
    session, log = game.session, game.session.log
    view = table_view(log.state, session.setup.seat, session.setup.rounds)
    recent = history(
        log, session.waiting[:_RECENT_TOKENS], max(0, len(log.tokens) - _RECENT_TOKENS)
    )
    cues = game.rehearsal and {"recent": game.rehearsal.recent(), "done": game.rehearsal.done}
    return {
        "name": game.name,
        "revision": session.revision,
        "table": asdict(view),
        "advice": asdict(game.adviser.view(session, _PATIENCE)) if view.my_turn else None,
        "recent": list(map(asdict, recent)),
        "trouble": _describe(_trouble(game, None)),
        "settings": _settings(replace(session.setup, rules=log.state.next_rules)),
        "only_mine": log.state.only is not None,
        "sitting_out": [seat + 1 for seat in log.state.sitting_out],
        "notice": game.adviser.notice(session),
        "tip": SECOND_SUIT if not log.tokens and needs_second_suit(log.rules) else "",
        "unsaved": session.unsaved,
        "rehearsal": cues,
    }


def _attempt(desk: Desk, game: OpenGame, form: forms.ChangeRequest) -> Json:
    session = game.session
    session.refresh()
    if form.request in session.saved.requests:
        return {"outcome": "done"}
    try:
        if form.revision != session.revision:
            raise StaleError
        _apply(desk, game, form.change, form.request)
    except StaleError:
        return {"outcome": "stale", "error": "The game changed in another window."}
    except OnesuitError as error:
        refused: Json = {"outcome": "refused", "error": str(error)}
        if isinstance(form.change, forms.Enter) and isinstance(error, TranscriptError):
            with contextlib.suppress(InvalidTokenError):
                refused["refusal"] = _describe(_trouble(game, form.change.text))
            if game.rehearsal:
                game.rehearsal.refusals += 1
        return refused
    if game.rehearsal:
        game.rehearsal.note_change()
    return {"outcome": "done"}


def _apply(desk: Desk, game: OpenGame, change: forms.Change, request: str) -> None:
    session = game.session
    match change:
        case forms.Enter(text=text):
            corrections.enter(session, text, request)
        case forms.Edit(index=index, remove=remove, text=text):
            session.edit(index, remove, parse(text), request)
        case forms.Step(kind=kind):
            (session.undo if kind == "undo" else session.redo)(request)
        case forms.Mend(number=number, refused=refused, card=card, place=place):
            if (trouble := _trouble(game, refused)) is None:
                raise OnesuitError("There is nothing to mend.")
            trouble.mend(number, parse_token(card) if card else None, place, request)
        case forms.Correct(table=table, from_start=from_start):
            rules = table.rules()
            corrections.correct_table(session, rules, table.seat, table.rounds, from_start, request)
        case forms.Resynchronise(round=round, scores=scores):
            corrections.resynchronise(session, round, scores, request)
        case forms.SwitchAgent(agent=agent):
            session.change_setup(replace(session.setup, agent=desk.checked_agent(agent)), request)


def _trouble(game: OpenGame, refused: str | None) -> Trouble | None:
    """Kept from one request to the next, as ranking the mends takes a moment."""
    session, question = game.session, (game.session.revision, refused)
    if refused is None and not session.waiting:
        return None
    if game.trouble[0] != question:
        found = Trouble.of_key(session, parse_token(refused)) if refused else None
        game.trouble = question, found if refused else Trouble.of_waiting(session)
    return game.trouble[1]


def _describe(trouble: Trouble | None) -> Json | None:
    if trouble is None:
        return None
    return {
        "reason": trouble.reason,
        "refused": None if trouble.waits else trouble.token.text,
        "mends": [
            {"text": mend.text, "asks_card": mend.asks_card, "places": mend.places}
            for mend in trouble.mends
        ],
    }


def _settings(setup: Setup) -> Json:
    return {**asdict(setup.rules), "seat": setup.seat, "rounds": setup.rounds, "agent": setup.agent}


def _recent_games() -> list[Json]:
    games = []
    for path in saved_games()[:_GAMES_LISTED]:
        with contextlib.suppress(OSError):
            if progress := progress_of(path):
                games.append(
                    {"name": path.name, "saved": path.stat().st_mtime, **progress._asdict()}
                )
    return games
