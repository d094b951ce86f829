from tests.support.browser import chromium


def test_after_one_visit_a_restarted_browser_needs_no_network(host, tmp_path):
    with chromium(tmp_path / "profile") as tab:
        tab.open(host.url)
        tab.shows("Ready offline")
        tools = tab.page.context.new_cdp_session(tab.page)
        assert tools.send("Page.getAppManifest")["errors"] == []
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        tab.begin("New game", seats="1", suits="4")
        tab.keys("T 9")
        tab.settle()
    host.stop()
    with chromium(tmp_path / "profile") as tab:
        asked = []
        tab.page.context.on("request", lambda request: asked.append(request.url))
        tab.open(host.url)
        tab.shows("Ready offline")
        tab.choose("At the table")
        tab.has(".game")
        tab.keys("6")
        tab.shows("HIT")
        assert asked
        assert [url for url in asked if not url.startswith(host.url)] == []
