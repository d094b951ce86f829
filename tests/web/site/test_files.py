"""Files that go between the laptop and the site, and what the site has stored."""

import contextlib
import json

import pytest

from onesuit import OnesuitError, Rules, Table, advise, load_agent
from onesuit.live.parsing import MAX_BYTES
from onesuit.live.storage.game_format import load_game
from tests.support.helpers import DATA
from tests.support.static_host import first_visit_megabytes

FORMATS = DATA / "formats"
MARKUP = "<img src=x onerror=alert(1)>"
RESTORE = """async (sample) => {
  const { store } = await load("site/store.js");
  await store.transact("readwrite", async (stores) => {
    for (const [path, text] of Object.entries(sample.files))
      stores.files.put(new TextEncoder().encode(text), path);
    for (const name of ["stamps", "views"])
      for (const [key, value] of Object.entries(sample[name])) stores[name].put(value, key);
  });
  const { Database } = await load("database.js");
  await new Database(`onesuit outbox ${location.pathname}`, ["games"]).transact("readwrite",
    async ({ games }) => Object.entries(sample.outbox ?? {}).map(([k, v]) => games.put(v, k)));
  for (const [name, text] of Object.entries(sample.localStorage)) localStorage.setItem(name, text);
}"""


def sample(name):
    return (FORMATS / name).read_text("utf-8")


def test_my_own_agents_are_kept_and_advise_as_on_the_laptop(tab):
    files = ["chart-1.csv", "linear-1.csv", "q-table-2.csv"]
    for name in files:
        assert f"{name} is now among the agents." in tab.pick("agents", name, sample(name))
    tab.reopen()
    offered = [choice["value"] for choice in tab.ask("home")["agent_choices"]]
    assert {"linear", *files} <= set(offered)
    assert "q-learning" not in offered
    table = Table()
    table.enter("T 2 3 4 5 9 6 7 8 T T")
    for name in ["linear", "textbook", *files]:
        tab.go_home()
        tab.begin("New game", agent=json.dumps(name))
        tab.keys("T 2 3 4 5 9 6 7 8 T T")
        tab.has(".advice")
        agent = FORMATS / name if name in files else name
        assert tab.texts(".action") == [advise(table, agent=agent).action.upper()], name
        tab.choose("Why?")
        tab.has("dialog .lead")
        tab.choose("Close")


def test_a_laptops_game_opens_and_never_runs_code(tab):
    text = sample("game-1.txt").replace("agent=exact", "agent=os:abort")
    said = tab.pick("games", f"{MARKUP}.txt", text)
    assert MARKUP in said
    assert "os:abort is not on this phone, so grade takes its place." in said
    tab.choose("At the table: round 8")
    tab.has(".game")
    assert tab.texts(".score")[:2] == ["+3", "+2"]


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("games", f"2 3 {MARKUP}"),
        ("games", "# onesuit game version=99\n2 3\n"),
        ("games", "2\0"),
        ("games", "2" * (MAX_BYTES + 1)),
        ("agents", f"{MARKUP},2,3\n"),
        ("agents", "PK\x03\x04"),
    ],
    ids=["markup", "newer", "binary", "large", "no chart", "spreadsheet"],
)
def test_a_bad_file_gets_the_laptops_message(tab, tmp_path, kind, text):
    path = tmp_path / ("bad.xlsx" if text.startswith("PK") else "bad.txt")
    path.write_text(text, "utf-8")
    read = load_agent if kind == "agents" else load_game
    with contextlib.chdir(tmp_path), pytest.raises(OnesuitError) as refusal:
        read(path.relative_to(tmp_path), Rules())
    before = tab.ask("home")
    assert tab.pick(kind, path.name, text) == str(refusal.value)
    assert (tab.ask("home"), tab.texts("img")) == (before, [])


def test_a_file_too_large_for_a_phone_is_refused(tab):
    tab.run("""() => {
      const input = document.querySelector("[data-opens='own/agents']");
      const chosen = new DataTransfer();
      chosen.items.add(new File([new ArrayBuffer(100_000_001)], "film.csv"));
      input.files = chosen.files;
      input.dispatchEvent(new Event("change"));
    }""")
    tab.shows("film.csv is too large. The limit on a phone is 100 MB.")


def test_what_each_version_stored_opens(tab):
    tab.run(RESTORE, json.loads(sample("site-1.json")))
    tab.run(RESTORE, json.loads(sample("site-2.json")))
    tab.open_at_once(tab.address().partition("#")[0] + "#table/game-1.txt")
    tab.has(".game")
    tab.keys("8")
    assert tab.keyed() == "T 5 9 T 4 s s 8"
    for name, keys, seats in (("game-2.txt", "2 3", 3), ("game-3.txt", "T 5 9 T 4 s 2", 2)):
        tab.go_home()
        tab.choose(f"[href='#table/{name}']")
        assert (tab.keyed(), len(tab.texts(".seat"))) == (keys, seats)


def test_the_first_visit_is_within_10_megabytes(site):
    assert first_visit_megabytes(site) <= 10


def test_the_site_carries_its_licences(site):
    holders = {"CPython": "Python Software Foundation", "NumPy": "NumPy Developers"}
    for name, words in (holders | {"onesuit": "MIT License"}).items():
        assert words in (site / "licences" / f"{name}.txt").read_text("utf-8")


def test_the_rest_of_home_works_and_learn_points_to_the_laptop(tab):
    tab.choose("Learn")
    tab.shows("Learn needs the laptop")
    tab.choose("Close")
    tab.begin("Mock oral", agent="linear")
    tab.shows("Question 1 of 3")
    tab.go_home()
    tab.begin("Rehearse", rounds="1", pace="brisk")
    tab.has(".dealt b")
    tab.type("r")
    tab.shows("You keyed 0 of")
