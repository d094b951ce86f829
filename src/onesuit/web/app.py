"""The application over HTTP: the guard, the check of each request, and the page's files."""

import mimetypes
from dataclasses import dataclass
from functools import partial, wraps
from inspect import signature
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from onesuit.errors import OnesuitError
from onesuit.web import home_routes, learn_routes, study_routes, table_routes
from onesuit.web.guard import Guard, refusal
from onesuit.web.learn_routes import CsvResponse
from onesuit.web.open_runs import Runs
from onesuit.web.router import Route, status_of
from onesuit.web.server_state import ServerState

STATIC = Path(__file__).with_name("static")

# By pydantic's name for each kind of error.
_PROBLEMS = {
    "missing": "is missing",
    "unexpected_keyword_argument": "is not something that can be set here",
    "json_invalid": "is not valid JSON",
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float"], "must be a whole number"),
    **dict.fromkeys(["float_type", "float_parsing"], "must be a number"),
    **dict.fromkeys(["bool_type", "bool_parsing"], "must be true or false"),
    **dict.fromkeys(["less_than_equal", "int_parsing_size"], "is too large"),
    **dict.fromkeys(["string_too_long", "too_long"], "is too long"),
    "greater_than_equal": "is too small",
    "string_type": "must be text",
}


@dataclass(frozen=True)
class Problem:
    """The answer with any status but 200."""

    error: str


def create_app(shared: ServerState, guard: Guard) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain.
    app = FastAPI(title="onesuit", docs_url=None, redoc_url=None)  # Those two load from outside.
    app.router.responses = {"4XX": {"model": Problem}}
    app.middleware("http")(guard.check)

    @app.exception_handler(OnesuitError)
    def bad_input(_: Request, error: OnesuitError) -> Response:
        return refusal(status_of(error), str(error))

    @app.exception_handler(RequestValidationError)
    def bad_form(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        name = next((part for part in first["loc"][:0:-1] if isinstance(part, str)), "request")
        return refusal(422, f"The {name} {_PROBLEMS.get(first['type'], 'cannot be that')}.")

    def serve(route: Route, state: object) -> None:
        @wraps(route.handler)
        def endpoint(**arguments: object) -> object:
            job = partial(route.handler, state, **arguments)
            return shared.in_turn(job) if route.slow else job()

        # FastAPI reads a request by this signature, which lacks the state.
        shape = signature(partial(route.handler, state))
        endpoint.__signature__ = shape  # type: ignore[attr-defined]
        kind = CsvResponse if shape.return_annotation is CsvResponse else JSONResponse
        app.add_api_route(route.path, endpoint, methods=[route.method], response_class=kind)

    for route in home_routes.routes + table_routes.routes + study_routes.routes:
        serve(route, shared)
    runs = Runs(shared)
    for route in learn_routes.routes:
        serve(route, runs)
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app
