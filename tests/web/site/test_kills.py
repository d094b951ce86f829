"""A browser that is ended with no warning, in whole or in part."""

import pytest

from tests.support.browser import WEBKIT, chromium
from tests.support.helpers import NO_SKIPS
from tests.support.plain_webkit import plain_webkit

HOLD_PYTHON = "window.Worker = class { postMessage() {} terminate() {} }"
OUTBOXES = "() => ({ ...localStorage })"
BRING_BACK = "(texts) => Object.assign(localStorage, texts) && null"


def test_a_killed_browser_keeps_each_shown_key_once_and_needs_no_network(host, tmp_path):
    with chromium(tmp_path / "profile") as tab:
        tab.open(host.url)
        tab.shows("Ready offline")
        tools = tab.page.context.new_cdp_session(tab.page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        assert [path for path in host.asked if "numpy" in path] == []
        tab.begin("New game", seats="1", suits="4")
        tab.page.add_init_script(HOLD_PYTHON)
        tab.open_at_once(tab.address())
        tab.has(".game")
        tab.keys("T 9")
        tab.shows("2 kept here")
        old_outbox = tab.run(OUTBOXES)
        tab.kill_browser()
    host.stop()
    with chromium(tmp_path / "profile") as tab:
        asked = []
        tab.page.context.on("request", lambda request: asked.append(request.url))
        tab.open_at_once(host.url.rstrip("/"))
        tab.tap("[href^='#table']")
        tab.has(".game")
        tab.keys("2 undo " * 11 + "6")
        assert tab.keyed() == "T 9 6"
        tab.shows("HIT")
        tab.page.add_init_script(HOLD_PYTHON)
        tab.run(BRING_BACK, old_outbox)
        tab.open_at_once(tab.address())
        tab.shows("HIT")
        tab.settle()
        assert asked
        assert [url for url in asked if not url.startswith(host.url.rstrip("/"))] == []


@pytest.mark.skipif(not (WEBKIT or NO_SKIPS), reason="No WebKit.")
def test_saving_resumes_after_webkit_has_lost_its_network_process(site, tmp_path):
    with plain_webkit(site, tmp_path) as tab:
        tab.shows("Ready offline")
        tab.begin("New game", suits="4")
        tab.keys("2 3 4")
        tab.settle()
        tab.kill_network("5 6 7 8")
        assert tab.stored_keys(7) == "2 3 4 5 6 7 8"
