"""All that the page can ask for, on the laptop and on the site. Only Learn needs the laptop."""

from onesuit.files.storage import read_text
from onesuit.live.game.fields import ORDER_LEGEND, Choice, agent_title, table_fields
from onesuit.live.storage import catalogue
from onesuit.live.storage.parsing import MAX_BYTES
from onesuit.live.views.controls import CORRECTIONS, PLAY_KEYS, TABLE_KEYS
from onesuit.live.views.game import form_values
from onesuit.web import forms
from onesuit.web.answers import Home, SavedFile
from onesuit.web.learn import runs
from onesuit.web.router import Route, Router
from onesuit.web.server_state import ServerState
from onesuit.web.study_routes import study_routes
from onesuit.web.table_routes import table_routes


def routes_of(shared: ServerState) -> list[Route]:
    routers = _home_routes(shared), table_routes(shared), study_routes(shared)
    return [route for router in routers for route in router.routes]


def _home_routes(shared: ServerState) -> Router:
    """The routes of the first screen: what can be begun, and what is saved."""
    router = Router(prefix="/api")

    @router.get("/home")
    def home() -> Home:
        titles = {file: f"My run: {title}" for file, title in runs.as_agents().items()}
        return Home(
            open=shared.first.file.path.name if shared.first else None,
            games=catalogue.listed("games"),
            others=catalogue.listed("rehearsals")
            + catalogue.listed("practices")
            + catalogue.listed("quizzes"),
            usual=form_values(shared.usual),
            agent_choices=[
                Choice(name, titles.get(name) or agent_title(name)) for name in shared.agents
            ],
            fields=table_fields(shared.usual),
            order_legend=ORDER_LEGEND,
            table_keys=TABLE_KEYS,
            play_keys=PLAY_KEYS,
            corrections=CORRECTIONS,
        )

    @router.post("/deletions")
    def delete_or_restore(form: forms.Deletion) -> Home:
        """A deleted game is only moved aside, so `deleted: false` brings it back."""
        catalogue.set_deleted(form.category, form.name, form.deleted)
        shared.close(form.name)
        return home()

    @router.get("/files/{name}")
    def saved_file(name: str) -> SavedFile:
        """A game at the table, as the text of its file."""
        if (path := catalogue.find("games", name)) is None:
            raise catalogue.MissingError("There is no such game.")
        return SavedFile(read_text(path, MAX_BYTES))

    return router
