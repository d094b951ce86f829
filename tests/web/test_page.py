import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from browser import CHROMIUM, LAPTOP, PHONE, Server, begin, launch, settled
from helpers import HOLE_IS_TEN, NO_SKIPS, simulated
from playwright.sync_api import expect, sync_playwright

from onesuit import Rules

needs_browser = pytest.mark.skipif(
    not (CHROMIUM or NO_SKIPS),
    reason="No browser. Put chromium on the PATH; on Debian: apt-get install chromium",
)
PATIENCE = 150_000  # Milliseconds. The first run compiles.


@pytest.fixture
def open_page():
    errors = []
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = launch(playwright)

        def open_page(url, device=PHONE, **options):
            page = browser.new_page(**device, **options)
            page.set_default_timeout(PATIENCE)
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(url)
            return page

        yield open_page
    assert errors == []


def tap(page, tokens):
    previous = tokens[0] if tokens else None
    for token in tokens:
        if token == previous:
            page.wait_for_timeout(200)  # Any faster is a double tap.
        box = page.locator(f'.game [data-key="{token}"]').bounding_box()
        page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        previous = token


def chips(page):
    settled(page)
    return " ".join(page.locator(".recent .chip").all_inner_texts())


@needs_browser
def test_a_whole_game_on_a_phone_with_slips_a_reload_and_a_restart(open_page):
    table, _ = simulated(Rules(), seed=7)
    rounds = [line.split() for line in table.transcript.splitlines()]
    with Server() as server:
        page = open_page(server.url)
        begin(page, "New game", seat="3")
        tap(page, ["?", "undo", *rounds[0]])

        single = next(at for at, token in enumerate(rounds[1]) if token != "T")
        tap(page, rounds[1][: single + 1])
        expect(page.locator(f'[data-key="{rounds[1][single]}"]')).to_have_class("rank dim")
        tap(page, rounds[1][single])  # A doubled key, which is refused.
        page.get_by_role("button", name="keyed twice").click()
        tap(page, rounds[1][single + 1 :])

        stand = rounds[2].index("s")  # A forgotten stand, put in afterwards.
        tap(page, rounds[2][:stand] + rounds[2][stand + 1 : stand + 2])
        settled(page)
        page.locator(".recent .chip").last.click()
        page.get_by_role("button", name="Insert before").click()
        page.locator('dialog [data-key="s"]').click()
        tap(page, rounds[2][stand + 2 :] + rounds[3][:5])
        page.reload()
        tap(page, rounds[3][5:])
        settled(page)

        server.kill()
        tap(page, rounds[4])
        expect(page.get_by_text("No connection")).to_be_visible()
        server.start()
        for tokens in rounds[5:]:
            tap(page, tokens)
            assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
        expect(page.get_by_role("heading", name="Game over")).to_be_visible()
        scores = [int(text.replace("−", "-")) for text in page.locator(".score").all_inner_texts()]
        assert scores == table.scores
        page.get_by_role("button", name="Review the game").click()
        expect(page.locator("dialog .plot")).to_be_visible()


@needs_browser
def test_double_taps_lost_answers_and_two_tabs_never_lose_or_double_a_card(open_page):
    with Server("--suits", "4") as server:
        page = open_page(server.url, LAPTOP)
        begin(page, "New game")
        page.locator('[data-key="5"]').dblclick()
        assert chips(page) == "5"
        page.locator(".recent .chip").click()
        page.locator('dialog [data-key="5"]').dblclick()  # Its second click finds the keypad.
        assert chips(page) == "5"

        def lose_the_answer(route):
            route.fetch()
            route.abort()

        page.route("**/changes", lose_the_answer, times=1)
        page.keyboard.type("6677")
        assert chips(page) == "5 6 6 7 7"

        page.route("**/changes", lambda route: route.abort())
        page.keyboard.type("89")
        other = open_page(page.url, LAPTOP)
        settled(other)
        other.keyboard.type("a")
        settled(other)
        page.reload()
        page.unroute("**/changes")
        expect(page.get_by_text("Not entered: 8 9")).to_be_visible()
        page.get_by_role("button", name="Enter now").click()
        assert chips(page) == "5 6 6 7 7 A 8 9"


@needs_browser
def test_playing_against_the_agents(open_page):
    with Server() as server:
        page = open_page(server.url)
        begin(page, "Play against", seat="2", rounds="2", seed="1")
        for _ in range(2):
            page.wait_for_selector("[data-waits-for=action]")
            page.get_by_role("button", name="Hint").click()
            expect(page.locator(".advice dd")).to_have_count(3)
            page.get_by_role("button", name="Stand").click()
            page.get_by_role("button", name="Skip").click()
            page.wait_for_selector("[data-waits-for=deal], [data-waits-for=nothing]")
            page.keyboard.press("a")
            expect(page.get_by_text("Seat 1, exact").first).to_be_visible()
            page.keyboard.press("Escape")
            page.get_by_role("button", name="Deal").dispatch_event("click")
        page.get_by_role("button", name="Review the game").click()
        expect(page.get_by_text("against exact play")).to_be_visible()


@needs_browser
@pytest.mark.parametrize(("device", "theme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_every_screen_is_accessible_and_loads_nothing_from_outside(open_page, device, theme):
    def check():
        found = Axe().run(page).response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []

    with Server() as server:
        page = open_page(server.url, device, color_scheme=theme)
        page.wait_for_selector(".home .list")
        check()
        begin(page, "New game", seat="5")
        page.keyboard.type(HOLE_IS_TEN.replace(" ", ""))
        expect(page.locator("#announcer")).to_contain_text("Your turn: stand")
        check()
        for key, content in (("w", "table"), ("m", ".list")):
            page.keyboard.press(key)
            page.wait_for_selector(f"dialog {content}")
            check()
            page.keyboard.press("Escape")
        page.keyboard.type("s5")
        page.wait_for_selector("dialog .keypad")
        check()
        for what in ("Play against", "Rehearse", "Mock oral"):
            page.goto(f"{server.url}#home")
            begin(page, what)
            check()
        page.get_by_role("button", name="Show the answer").click()
        page.get_by_role("button", name="I missed some").click()
        expect(page.get_by_text("Question 2 of 3")).to_be_visible()
        loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
        assert all(address.startswith(server.url) for address in loaded)


def test_lan_prints_a_code_whose_secret_outlives_a_restart():
    with (
        Server("--lan", "--address", "127.0.0.1") as server,
        httpx.Client(trust_env=False) as phone,
    ):
        assert "█" in server.printed
        address = server.url.partition("?")[0]
        assert phone.get(f"{address}api/home").status_code == 403
        assert phone.get(server.url, follow_redirects=True).status_code == 200
        server.kill()
        server.start()
        assert phone.get(f"{address}api/home").status_code == 200
