"""The tests that drive a browser take minutes, so they run only when asked for: `-m browser`.

With ONESUIT_TEST_SITE=1 they run on the site, with its host stopped. The site's own tests, which
need npm, then run too.
"""

import functools
import os

import pytest

from onesuit.web.site import build, pyodide
from tests.support import browser
from tests.support.helpers import NO_SKIPS
from tests.support.static_host import Host

ON_THE_SITE = bool(os.environ.get("ONESUIT_TEST_SITE"))
ENGINES = {
    "chromium": (browser.CHROMIUM, "chromium"),
    "webkit": (browser.WEBKIT, "webkit2gtk-driver xvfb"),
}

collect_ignore = [] if ON_THE_SITE else ["site"]


def pytest_itemcollected(item):
    if "engine" in item.fixturenames or "site" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The built folder. Later builds of the same Python are quick."""
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pyodide, "baked", functools.cache(pyodide.baked))
        build.build_site(folder)
        yield folder


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    with browser.Server(ONESUIT_HOME=str(tmp_path_factory.mktemp("server"))) as running:
        yield running


@pytest.fixture(scope="module")
def server(request, engine):
    if not ON_THE_SITE:
        return request.getfixturevalue("laptop")
    with Host(request.getfixturevalue("site")) as host:
        engine.open(host.url)
        engine.shows("Ready offline")
    return host


@pytest.fixture(scope="module", params=ENGINES)
def engine(request):
    found, packages = ENGINES[request.param]
    if not (found or NO_SKIPS):
        pytest.skip(f"No {request.param}. On Debian: apt-get install {packages}")
    with getattr(browser, request.param)() as tab:
        yield tab


@pytest.fixture
def tab(engine, server):
    """Home on a phone. An error in the page's scripts fails the test."""
    engine.errors = ()
    if ON_THE_SITE and engine.address().startswith(server.url):
        engine.go_home()  # This spares a start of Python.
    else:
        engine.open(server.url)
    engine.resize(*browser.PHONE)
    yield engine
    if ON_THE_SITE:
        engine.note_errors()
    else:
        engine.leave()
    assert engine.errors == ()
