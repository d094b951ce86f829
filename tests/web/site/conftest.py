import pytest

from tests.support.browser import PHONE
from tests.support.static_host import Host


@pytest.fixture
def host(site):
    with Host(site) as running:
        yield running


@pytest.fixture
def phone(engine, host):
    """A browser that has yet to visit the site. An error in the page's scripts fails the test."""
    engine.leave()
    engine.errors = ()
    engine.resize(*PHONE)
    yield engine
    engine.leave()
    assert engine.errors == ()
