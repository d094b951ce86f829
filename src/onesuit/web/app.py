"""The web application: the guard, the routes and the page's files."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from onesuit.errors import OnesuitError
from onesuit.web.desk import Desk, MissingError
from onesuit.web.guard import Guard, refusal
from onesuit.web.study_routes import study_routes
from onesuit.web.table_routes import table_routes

STATIC = Path(__file__).with_name("static")


def create_app(desk: Desk, guard: Guard) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say text/plain.
    app = FastAPI(title="onesuit", docs_url=None, redoc_url=None)  # Those two load from outside.
    app.middleware("http")(guard.check)

    @app.exception_handler(OnesuitError)
    def bad_input(_: Request, error: OnesuitError) -> Response:
        return refusal(404 if isinstance(error, MissingError) else 400, str(error))

    @app.exception_handler(RequestValidationError)
    def bad_form(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        return refusal(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")

    app.include_router(table_routes(desk))
    app.include_router(study_routes(desk))
    app.mount("/", StaticFiles(directory=STATIC, html=True))
    return app
