"""The package's data files, and a document as one self-contained HTML page."""

import base64
import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from onesuit.document import Document


@cache
def load_data(name: str) -> dict[str, Any]:
    return tomllib.loads(_read(name))


def as_html(
    title: str, document: Document, images: Mapping[str, bytes], sheet: bool = False
) -> str:
    """`images` are PNGs, by the title of their section. A `sheet` is a chart on one page."""
    import jinja2

    template = jinja2.Template(_read("page.html"), autoescape=True, trim_blocks=True)
    encoded = {name: base64.b64encode(image).decode() for name, image in images.items()}
    return str(template.render(title=title, document=document, images=encoded, sheet=sheet))


def _read(name: str) -> str:
    return files(__package__).joinpath("data", name).read_text("utf-8")
