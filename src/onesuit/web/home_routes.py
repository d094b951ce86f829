"""The routes of the first screen: what can be begun, and what is saved."""

from dataclasses import dataclass

from onesuit.files.storage import read_text
from onesuit.libraries import installing_notice
from onesuit.live.game.setup import ORDER_LEGEND, Choice, Field, agent_title, table_fields
from onesuit.live.parsing import MAX_BYTES
from onesuit.live.storage import catalogue
from onesuit.live.views.controls import CORRECTIONS, PLAY_KEYS, TABLE_KEYS, Correction, TargetKind
from onesuit.live.views.game import form_values
from onesuit.web import forms
from onesuit.web.learn import runs
from onesuit.web.router import Router
from onesuit.web.server_state import ServerState, saved_path

routes = Router()


@dataclass(frozen=True)
class Home:
    open: str | None  # The game that the server was started with.
    games: list[catalogue.Listed]  # At the table.
    others: list[catalogue.Listed]  # Rehearsals, practice games and orals.
    usual: dict[str, int | str | bool]
    agent_choices: list[Choice]
    fields: list[Field]  # The set-up's. Their answers go in a form's `answers`.
    order_legend: str
    table_keys: dict[str, str]
    play_keys: dict[str, str]
    corrections: dict[TargetKind, list[Correction]]


@dataclass(frozen=True)
class SavedFile:
    text: str


@dataclass(frozen=True)
class Preparation:
    notice: str  # What a slow request for play, the quiz or Learn is waiting for. It may be empty.


@routes.get("/home")
def home(shared: ServerState) -> Home:
    titles = {file: f"My run: {title}" for file, title in runs.as_agents().items()}
    return Home(
        open=shared.first.path.name if shared.first else None,
        games=catalogue.listed("games"),
        others=catalogue.listed("rehearsals")
        + catalogue.listed("practices")
        + catalogue.listed("quizzes"),
        usual=form_values(shared.usual),
        agent_choices=[Choice(name, titles.get(name, agent_title(name))) for name in shared.agents],
        fields=table_fields(shared.usual),
        order_legend=ORDER_LEGEND,
        table_keys=TABLE_KEYS,
        play_keys=PLAY_KEYS,
        corrections=CORRECTIONS,
    )


@routes.post("/deletions")
def delete_or_restore(shared: ServerState, form: forms.Deletion) -> Home:
    """A deleted game is only moved aside, so `deleted: false` brings it back."""
    catalogue.set_deleted(form.category, form.name, form.deleted)
    shared.close(form.name)
    return home(shared)


@routes.get("/files/{name}")
def saved_file(_: ServerState, name: str) -> SavedFile:
    """A game at the table, as the text of its file."""
    return SavedFile(read_text(saved_path("games", name), MAX_BYTES))


@routes.get("/preparation")
def preparation(shared: ServerState) -> Preparation:
    return Preparation(installing_notice() or shared.preparation)
