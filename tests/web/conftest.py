import browser
import pytest
from helpers import NO_SKIPS

ENGINES = {
    "chromium": (browser.CHROMIUM, "chromium"),
    "webkit": (browser.WEBKIT, "webkit2gtk-driver xvfb"),
}


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with browser.Server(ONESUIT_HOME=str(tmp_path_factory.mktemp("server"))) as running:
        yield running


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
    engine.open(server.url)
    engine.resize(*browser.PHONE)
    yield engine
    engine.leave()
    assert engine.errors == ()
