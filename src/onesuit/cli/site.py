"""`onesuit site`: the page as a static folder, which needs no laptop."""

from pathlib import Path
from typing import Annotated

from typer import Option

from onesuit.cli.output import quoted
from onesuit.progress import note


def site(
    out: Annotated[Path, Option(metavar="DIR", help="The folder to build it in.")] = Path("site"),
) -> None:
    """Build the page as a static site, which runs on a phone with no laptop and no network.

    It needs npm, which fetches Pyodide. Publish the folder on any host with HTTPS: see
    docs/site.md.

    Example: onesuit site --out site
    """
    from onesuit.web.site.build import build_site

    note("Building the site…")
    size = build_site(out)
    print(f"Built the site in {out} ({size / 1e6:.0f} MB). Publish that folder over HTTPS.")
    print("\nTo try it here, at http://localhost:8000/:")
    print(f"  python3 -m http.server --bind 127.0.0.1 --directory {quoted(str(out))}")
