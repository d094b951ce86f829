"""What can befall the site during a game: a kill, a crash, a second tab, a full disk, an update."""

import shutil

import pytest

from onesuit import Rules, Table, advise, load_agent
from onesuit.live.storage.game_format import load_game
from onesuit.web.site import build
from tests.support.card_dealer import CardDealer
from tests.support.helpers import only_chromium

VERSION = """() => document.querySelector("[src$='main.js']").src"""
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.ready;
  await registration.update();
  const next = registration.installing ?? registration.waiting;
  while (next.state === "installing") await new Promise((wake) => setTimeout(wake, 50));
  return next.state;
}"""
COUNT_CACHES = "async () => (await caches.keys()).length"
DROP_NEWEST_CACHE = "async () => caches.delete((await caches.keys()).at(-1))"
REFUSE_STORAGE = """() => {
  Storage.prototype.setItem = () => { throw new DOMException("Full", "QuotaExceededError") };
  return new Promise((done) => {
    indexedDB.open(`onesuit ${location.pathname}`, 99).onsuccess = () => done(null);
  });
}"""
MINE = """import numpy as np
def agent(seen):
    return "hit" if np.sum(seen.cards) + np.sqrt(seen.up_card) < 16 else "stand"
"""


def on_the_laptop(text, tmp_path):
    path = tmp_path / "from the phone.txt"
    path.write_text(text, "utf-8")
    return load_game(path, Rules())[1][0].log


def test_a_whole_night_with_my_own_code_no_host_and_a_kill(phone, host, tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    mine = load_agent(tmp_path / "mine.py")
    phone.open(host.url)
    phone.pick("agents", "mine.py", MINE)
    assert "now among the agents" in phone.agree()
    phone.shows("Ready offline")
    host.stop()
    phone.begin("New game", seat="3", agent="mine.py")
    game, dealer, table, unkeyed = phone.address(), CardDealer(Rules(), seed=5), Table(), []

    def key():
        phone.keys(" ".join(unkeyed))
        unkeyed.clear()

    def decide(seat):
        if seat != 2:
            return dealer.loosely(seat)
        key()
        phone.settle()
        phone.has(".advice")
        advice = phone.ask(f"games/{phone.game()}")["advice"]["advice"]
        laptops = advise(table, agent=mine)
        assert (advice["ev"], advice["action"]) == (pytest.approx(laptops.ev), laptops.action)
        assert advice["agent"] == "mine.py"
        return phone.texts(".action")[0].lower()

    for number, word in enumerate(dealer.play(20, decide)):
        table.enter(word)
        unkeyed.append(word)
        if number == 50:
            key()
            phone.kill()
            phone.open_at_once(game)
            phone.has(".game")
    key()
    phone.shows("Game over")
    assert [int(text.replace("−", "-")) for text in phone.texts(".score")] == dealer.scores
    phone.choose("Review the game")
    phone.has("dialog .plot")
    phone.go_home()
    log = on_the_laptop(phone.download("Save file"), tmp_path)
    assert (log.state.rounds_played, list(log.state.scores)) == (20, dealer.scores)


def test_home_waits_for_python_and_keys_outlive_its_crash(phone, host):
    host.hold(".wasm")
    phone.open_at_once(host.url)
    phone.shows("Starting Python")
    assert "New game" not in phone.text()
    host.release()
    phone.begin("New game", seats="2", suits="4")
    phone.keys("T 5 9")
    phone.keys("T 4")
    phone.run("async () => (await load('site/host.js')).runtime.worker.terminate()")
    phone.keys("s")
    assert phone.keyed() == "T 5 9 T 4 s"


def test_a_page_that_was_left_in_mid_write_goes_on_when_i_come_back(phone, host):
    phone.open(host.url)
    phone.begin("New game")
    phone.keys("2 3 4")
    phone.load(f"{host.url}manifest.json")
    phone.back()
    phone.has(".game")
    phone.keys("5")
    phone.settle()
    assert len(phone.texts(".seat .card")) == 4


def test_if_python_cannot_start_it_says_why_and_the_game_can_be_saved(phone, host, site, tmp_path):
    host.folder = shutil.copytree(site, tmp_path / "broken")
    (host.folder / "sw.js").unlink()  # So each start asks the host.
    program = next(host.folder.glob("*/*.wasm"))
    whole = program.read_bytes()
    program.unlink()
    phone.open_at_once(host.url)
    phone.shows("The network was cut")
    assert "browser" not in phone.text()
    program.write_bytes(whole)
    phone.open(host.url)
    phone.begin("New game", seats="2")
    program.write_bytes(b"no program")
    phone.open_at_once(phone.address())
    phone.shows("cannot start in this browser", "CompileError", "On the laptop")
    phone.has(".game")
    phone.keys("2 3 4 undo 5")
    log = on_the_laptop(phone.download("Save my game"), tmp_path)
    assert (log.lines(), log.state.rules.seats) == (["2 3 5"], 2)


@only_chromium
def test_an_old_browser_is_told_so(phone, host):
    host.hold(".wasm")
    old = phone.another()
    tools = old.page.context.new_cdp_session(old.page)
    tools.send("Emulation.setUserAgentOverride", {"userAgent": "Mozilla/5.0 Chrome/111.0"})
    old.load(host.url)
    old.shows("too old", "Chrome 112")
    old.page.close()


def test_with_storage_refused_it_says_not_saved_and_plays_on(phone, host, tmp_path):
    phone.open(host.url)
    phone.begin("New game", seats="1", suits="4")
    phone.run(REFUSE_STORAGE)
    phone.keys("T 9 6")
    phone.shows("NOT SAVED", "HIT")
    phone.go_home()
    phone.shows("NOT SAVED")
    assert on_the_laptop(phone.download("Save file"), tmp_path).lines() == ["T 9 6"]


@only_chromium
def test_with_storage_full_it_saves_again_once_there_is_room(phone, host):
    def limit(**size):
        origin = phone.run("() => location.origin")
        tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, **size})

    tools = phone.page.context.new_cdp_session(phone.page)
    phone.load(f"{host.url}manifest.json")
    limit(quotaSize=1)  # Before the first write, as Chromium remembers how much room it had.
    phone.open(host.url)
    phone.begin("New game")
    phone.keys("2 3")
    phone.shows("NOT SAVED. The browser's storage is full.")
    limit()
    phone.keys("4")
    phone.wait("() => !document.body.innerText.includes('NOT SAVED')")
    phone.settle()
    phone.reopen()
    assert phone.keyed() == "2 3 4"


@only_chromium
def test_two_tabs_that_key_at_once_cannot_damage_a_game(phone, host):
    phone.open(host.url)
    phone.begin("New game", suits="4")
    other = phone.another()
    other.open(phone.address())
    send = """([path, revision, text, when]) => {
      const form = { request: text + revision, revision, change: { kind: "key", text } };
      const late = new Promise((wake) => setTimeout(wake, when - Date.now()));
      window.answer = late.then(() => ask(path, form));
    }"""
    path, taken = f"games/{phone.game()}", []
    for first, second in ["23", "45", "67", "89"] * 2:
        revision, when = phone.ask(path)["revision"], phone.run("() => Date.now() + 200")
        phone.run(send, [f"{path}/changes", revision, first, when])
        other.run(send, [f"{path}/changes", revision, second, when])
        outcomes = [tab.run("() => answer")["outcome"] for tab in (phone, other)]
        assert sorted(outcomes) == ["done", "stale"]
        taken.append([first, second][outcomes.index("done")])
    assert phone.keyed() == other.keyed() == " ".join(taken)
    other.page.close()


@pytest.fixture
def new_site(tmp_path, monkeypatch):
    changed = shutil.copytree(build._STATIC, tmp_path / "static")
    home = changed / "home.js"
    home.write_text(home.read_text("utf-8").replace("every card", "each card"), "utf-8")
    monkeypatch.setattr(build, "_STATIC", changed)
    build.build_site(tmp_path / "new")
    return tmp_path / "new"


def test_an_update_is_whole_and_waits_for_the_game(phone, host, new_site, tmp_path):
    half = shutil.copytree(new_site, tmp_path / "half")
    next(half.glob("app-*/table.js")).write_text("// Cut sho")

    phone.open(host.url)
    phone.shows("Ready offline")
    phone.begin("New game")
    phone.keys("2 3")
    game, old = phone.address(), phone.run(VERSION)
    host.folder = half
    assert phone.run(LOOK_FOR_UPDATE) == "redundant"
    host.folder = new_site
    assert phone.run(LOOK_FOR_UPDATE) == "installed"
    host.stop()
    phone.keys("4")
    assert (phone.keyed(), phone.run(VERSION)) == ("2 3 4", old)

    phone.go_home()
    phone.choose("Use the new version")
    phone.shows("each card")
    phone.open_at_once(game)
    phone.has(".game")
    phone.keys("5")
    assert phone.keyed() == "2 3 4 5"
    assert (phone.run(VERSION) != old, phone.run(COUNT_CACHES)) == (True, 1)


@only_chromium
def test_an_update_whose_files_were_dropped_does_not_take_over(phone, host, new_site):
    phone.open(host.url)
    phone.shows("Ready offline")
    host.folder = new_site
    assert phone.run(LOOK_FOR_UPDATE) == "installed"
    host.stop()
    phone.run(DROP_NEWEST_CACHE)
    phone.choose("Use the new version")
    phone.shows("Some of its files are missing", "every card")
