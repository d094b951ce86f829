"""The real page, in Chromium and in WebKit."""

import random

import httpx
import pytest
from axe_playwright_python.base import AXE_SCRIPT

from onesuit import Rules, Table
from tests.support.browser import LAPTOP, PHONE, Server, WebKit
from tests.support.card_dealer import CardDealer, loose_game
from tests.support.helpers import HOLE_IS_TEN, only_chromium

# What is wrong with the layout, if anything.
LAYOUT_FAULTS = """() => {
  const all = (selector, under = document) => [...under.querySelectorAll(selector)];
  const box = (element) => element.getBoundingClientRect();
  const outside = (a, b) =>
    a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1 || a.bottom > b.bottom + 1;
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const [felt, panel] = [".felt", ".panel"].map((selector) => box(all(selector)[0]));
  const inView = innerWidth < 1000 ? 0.6 : 0.25; // A laptop's cards are named in their corner.
  const covered = (card, at, cards) =>
    at > 0 && box(card).left - box(cards[at - 1]).left < inView * box(card).width;
  return [
    ...all(".bar *, .keypad button").filter((part) => outside(box(part), screen)),
    ...all(".keypad button").filter((key) => key.scrollWidth > key.clientWidth + 1),
    ...all(".felt .card, .score").filter((part) => outside(box(part), felt)),
    ...all(".hand").flatMap((hand) => all(".card", hand).filter(covered)),
    ...all(".advice > *, .asking > p").filter((part) => outside(box(part), panel)),
  ].map((part) => part.outerHTML.slice(0, 80));
}"""
# The answers that lie outside the panel, and the listed keys that a tap would miss.
OUT_OF_REACH = """() => {
  const panel = document.querySelector(".panel").getBoundingClientRect();
  const below = (answer) => answer.getBoundingClientRect().bottom > panel.bottom + 1;
  const missed = (chip) => {
    chip.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, y, width, height } = chip.getBoundingClientRect();
    return !chip.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return [
    ...[...document.querySelectorAll(".options button")].filter(below),
    ...[...document.querySelectorAll(".chip")].filter(missed),
  ].map((part) => part.innerText);
}"""
# The narrowest gap between the words of two neighbouring column heads.
GAP_BETWEEN_HEADS = """() => {
  const words = (head) => {
    const range = new Range();
    range.selectNodeContents(head);
    return range.getBoundingClientRect();
  };
  const gap = (head) => words(head).left - words(head.previousSibling).right;
  return Math.min(...[...document.querySelectorAll("dialog th + th")].map(gap));
}"""
PLACES = """() => [...document.querySelectorAll(".keypad button, .hand")]
  .map((part) => JSON.stringify(part.getBoundingClientRect()))"""


def scores(tab):
    return [int(text.replace("−", "-")) for text in tab.texts(".score")]


def test_a_whole_game_against_a_dealer_with_13_cards_and_unknown_habits(tab):
    dealer = CardDealer(Rules(shortfall="finished", dealer_first=True, hole="late"), seed=1)
    rounds = 4 if isinstance(tab, WebKit) else 20  # The engines differ in drawing, not in keying.
    words = list(dealer.play(rounds, dealer.loosely))
    tab.begin("New game", seat="4", rounds=str(rounds))
    tab.keys(" ".join(words[:4]))
    tab.settle()
    tab.choose("Change the deal's order", "[value='round-robin yes late']", "Apply")
    tab.shows("Seat 4, first card")
    rest = iter(words[4:])
    while "What did the dealer shuffle?" not in tab.text():
        tab.keys(next(rest))
        tab.settle()
    tab.choose("The finished hands")
    tab.shows("The dealer shuffled the finished hands")
    tab.keys(" ".join(rest))
    tab.shows("Game over")
    assert scores(tab) == dealer.scores
    tab.keys("5")
    tab.shows("Game over", "Play an extra round")
    tab.choose("[data-key=undo]", "Review the game")
    tab.has("dialog .plot")


def test_a_card_a_forgotten_stand_and_a_score_are_mended_by_pointing(tab):
    tab.begin("New game", seats="2", suits="4")
    tab.choose('[aria-label="Seat 2\'s empty place 1"]', "[data-key='5']")
    tab.settle()
    tab.keys("4 9 T 2")
    assert tab.keyed() == "T 5 9 2 4"
    tab.choose("[aria-label='Seat 1'] .slot + .slot", "[data-key=T]")
    tab.shows("Changed 2 to 10 (seat 1, round 1).")
    tab.keys("8")
    tab.shows("Did seat 1 stand on hard 20?")
    tab.choose("Yes, it stood")
    tab.choose("[aria-label='Seat 2'] .points", "+3")
    assert tab.keyed() == "T 5 9 T 4 s 8 score2=3"


def test_keys_that_were_tapped_offline_keep_their_order_behind_a_refusal(tab):
    tab.begin("New game")
    tab.keys("2")
    tab.settle()
    tab.network("down")
    tab.keys("3 2 4 5 10 9")
    tab.shows("No connection. 6 kept here", "Seat 2, second card")
    tab.reopen()
    tab.shows("5 keys wait")
    tab.keys("6 7")
    tab.shows("7 keys wait")
    tab.choose("Drop that 2")
    assert tab.keyed() == "2 3 4 5 T 9 6 7"


def test_no_tap_is_lost_doubled_or_reordered(tab):
    """The model is a list, with the stack of lists that Undo goes back through."""
    rng, truth = random.Random(11), [w if w not in "JQK" else "T" for w in loose_game(Rules(), 2)]
    model, past, online = [], [], True
    tab.begin("New game", agent="basic")
    for step in range(80):
        deed = rng.choices(
            ["key", "slips", "undo", "mend", "network", "reopen"], [12, 3, 2, 1, 3, 1]
        )
        match deed[0]:
            case "key":
                tab.keys(truth[len(model)])
                past, model = [*past, model], [*model, truth[len(model)]]
            case "slips":  # Possible or not, each is taken back by one Undo.
                slips = rng.choices("A23456789Tsd", k=1 if online else rng.randint(1, 3))
                tab.keys(" ".join(slips + ["undo"] * len(slips)))
            case "undo" if past:
                tab.keys("undo")
                model = past.pop()
            case "mend" if online and truth[len(model)] not in "sd" and len(model) < 11:
                tab.keys("?")
                tab.settle()
                tab.tap(".slot[aria-label$='missed card']")
                tab.keys(truth[len(model)])
                past, model = [*past, model, [*model, "?"]], [*model, truth[len(model)]]
                tab.keys("undo undo")
                model, past = past[-2], past[:-2]
            case "network":
                online = not online
                tab.network(None if online else rng.choice(["down", "deaf"]))
            case "reopen":
                online = True
                tab.reopen()
        if online:
            assert tab.keyed() == " ".join(model), step
    table = Table()
    table.enter(" ".join(model))
    tab.network(None)
    assert (tab.keyed(), scores(tab)) == (" ".join(model), table.scores)


@only_chromium
def test_a_restart_and_another_window_lose_and_double_nothing(tab):
    with Server("--suits", "4") as server:
        tab.open(server.url)
        tab.begin("New game")
        tab.type("56")
        tab.settle()
        server.kill()
        tab.type("77")
        server.start()
        assert tab.keyed() == "5 6 7 7"
        tab.network("down")
        tab.type("89")
        address = tab.run("() => location.href").replace("#table", "api/games")
        with httpx.Client(trust_env=False) as other:
            ace = {"request": "a", "change": {"kind": "key", "text": "A"}}
            other.post(
                f"{address}/changes", json=ace | {"revision": other.get(address).json()["revision"]}
            )
        tab.reopen()
        tab.shows("Not entered: 8 9")
        tab.type("2")
        tab.choose("Enter now")
        assert tab.keyed() == "5 6 7 7 A 8 9 2"


@only_chromium
def test_keys_that_could_not_be_saved_are_sent_again_after_a_restart(tab, tmp_path):
    with Server(ONESUIT_HOME=str(tmp_path)) as server:
        tab.open(server.url)
        tab.begin("New game")
        tab.type("23")
        tab.settle()
        obstacle = tmp_path / "games" / f".{tab.game()}.{server.process.pid}.tmp"
        obstacle.mkdir()  # Each save begins as a file of that name.
        tab.type("4")
        tab.shows("NOT SAVED")
        tab.settle()
        server.kill()
        tab.type("5")
        server.start()
        assert tab.keyed() == "2 3 4 5"


def test_quick_taps_on_the_keypad_all_count_and_other_double_taps_count_once(tab):
    tab.begin("New game", times=2)
    tab.choose(".prompt strong")
    tab.tap("[data-key=T]", times=2)
    tab.shows("10 counts 2 times")
    assert tab.keyed() == "T T"
    tab.choose("Menu", "Home")
    tab.begin("Play against", seats="1", suits="4", seed="2")
    tab.has("[data-waits-for=action]")
    tab.tap("Hit", times=2)
    tab.shows("You hit on")
    tab.has(".game:not([data-waits-for=step])")
    assert len(tab.texts(".mine .card")) == 3


def test_a_refused_form_keeps_what_was_typed(tab):
    tab.begin("New game")
    tab.choose("Menu", "Set the scores")
    tab.has("[name=score2]")
    tab.fill(score1="4", score2="five")
    tab.choose("Apply")
    tab.shows("Seat 2's score must be a whole number, not 'five'.")
    tab.fill(score2="5")
    tab.choose("Apply")
    tab.shows("gap 1")
    assert scores(tab) == [4, 5, 0, 0, 0]


def test_everything_fits_and_nothing_moves(tab):
    tab.begin("New game", seat="4")
    tab.keys("2 3 4 5 T 9 6 7 8 T T s s A s")
    for size in [(320, 454), (375, 553), PHONE, (390, 750), (568, 270), (740, 340), LAPTOP]:
        tab.resize(*size)
        tab.has(".advice")
        places = tab.run(PLACES)
        assert (size, tab.run(LAYOUT_FAULTS)) == (size, [])
        tab.keys("2 d")
        tab.has(".refusal")
        assert (size, tab.run(LAYOUT_FAULTS), tab.run(PLACES)) == (size, [], places)
        tab.keys("undo undo")
        tab.settle()


def test_every_key_and_answer_is_in_reach_on_a_small_phone(tab):
    keys = "a268t57tt3td4ss"
    tab.resize(320, 568)
    tab.begin("New game", seat="4")
    tab.type(keys)
    tab.shows("DOUBLE", "rests on a guess", "What did the dealer shuffle?")
    assert tab.run(OUT_OF_REACH) == []
    tab.choose("Why?")
    tab.has("dialog table")
    assert tab.run(GAP_BETWEEN_HEADS) >= 6
    tab.choose("Close")
    tab.type("3s44" + "s" * 40)
    tab.shows("41 keys wait")
    assert (len(tab.texts(".chip")), tab.run(OUT_OF_REACH)) == (len(keys) + 44, [])


def test_a_deal_that_was_keyed_seat_by_seat_keeps_its_hands_in_another_order(tab):
    tab.begin("New game", seats="2")
    tab.choose('[aria-label="Seat 1\'s empty place 2"]', "[data-key='3']")
    tab.settle()
    tab.keys("4 5 9 2")
    tab.settle()
    hands = tab.texts(".hand .cards")
    tab.choose("Menu", "Change the deal's order", "[value='pairs no second']")
    tab.shows("Are the hands on the screen right?")
    tab.choose("Apply")
    tab.wait("() => !document.querySelector('dialog')")
    assert (tab.keyed(), tab.texts(".hand .cards")) == ("2 3 4 5 9", hands)


def test_playing_watching_and_deleting(tab, server):
    tab.begin("Play against", seat="2", rounds="1", seed="1")
    tab.has("[data-waits-for=action]")
    tab.type("w")
    tab.has("dialog table")
    tab.choose("Close", "Hint")
    tab.has(".advice dd")
    tab.choose("Stand", "Skip", "The AIs")
    tab.shows("SEAT 1, EXACT")
    tab.choose("Close", "Review the game")
    tab.shows("against exact play")
    tab.open(server.url)
    tab.begin("Play against", watch="I only watch")
    tab.choose("Pause", "Review", "2 basic")
    tab.shows("Paused", "Review of seat 2")
    tab.choose("Close", "Home", "Delete", "Bring back", "Watching 5 agents")
    tab.has(".playing")


@only_chromium
@pytest.mark.parametrize(("size", "theme"), [(PHONE, "light"), (LAPTOP, "dark")])
def test_every_screen_is_accessible_and_loads_nothing_from_outside(tab, server, size, theme):
    def check():
        found = tab.run("() => axe.run()")["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []

    tab.resize(*size)
    tab.run("(theme) => { document.documentElement.dataset.theme = theme }", theme)
    tab.run(AXE_SCRIPT)
    check()
    tab.begin("New game", seat="5")
    tab.type(HOLE_IS_TEN.replace(" ", ""))
    tab.wait("() => announcer.textContent.includes('Your turn: stand')")
    check()
    for key, content in (("w", "table"), ("m", ".list")):
        tab.type(key)
        tab.has(f"dialog {content}")
        check()
        tab.choose("Close")
    tab.type("s5")
    tab.has(".refusal")
    check()
    for what in ("Play against", "Rehearse", "Mock oral"):
        tab.load(f"{server.url}#home")
        tab.begin(what)
        check()
    tab.choose("Show the answer", "I missed some")
    tab.shows("Question 2 of 3")
    loaded = tab.run("() => performance.getEntriesByType('resource').map((entry) => entry.name)")
    # The site also fetches its own link without the last slash.
    assert [address for address in loaded if not f"{address}/".startswith(server.url)] == []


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


def test_an_earlier_round_is_corrected_on_the_felt_and_a_burned_card_is_named(tab):
    tab.begin("New game", seats="2", suits="4")
    tab.keys("T 5 9 T 4 s s 8  2 3 4 5 6 s s T T  7")
    tab.settle()
    tab.choose("[aria-label='An earlier round']", "Earlier")
    tab.shows("This was round 1")
    tab.choose("[aria-label='Seat 1'] .slot + .slot", "[data-key='2']")
    tab.shows("Changed 10 to 2 (seat 1, round 1).", "This was round 1")
    tab.choose("Back to the game", "Menu", "A card was burned", "[data-key='?']")
    tab.choose(".chip[aria-label^=Burn]", "[data-key=A]")
    tab.shows("The A was burned")
    assert tab.keyed() == "T 5 9 2 4 s s 8 2 3 4 5 6 s s T T 7 burn=A"


def test_a_key_acts_on_what_is_pointed_at_or_not_at_all(tab):
    def enabled():
        return tab.texts(".keypad .other:enabled span")

    tab.begin("New game", seats="2", suits="4")
    tab.keys("T 5 9 T 4 s s 8  2 3 4 5 6 A")
    before = tab.keyed()
    tab.choose("[aria-label='Seat 1'] .slot")
    assert enabled() == ["?", "Undo"]
    tab.type("sd")
    tab.shows("That does nothing here")
    tab.choose("Cancel", "[aria-label='An earlier round']")
    tab.shows("This was round 1")
    assert enabled() == []
    tab.type("s7bu")
    assert tab.keyed() == before
    tab.choose("[aria-label='Dealer'] .slot", "A burn before it", "[data-key='7']")
    assert tab.keyed() == before.replace("5 9", "5 burn=7 9")
    tab.choose("[data-key=undo]")
    assert tab.keyed() == before
    tab.choose("Back to the game", "[aria-label='Seat 1'] .slot:nth-child(3)", "[data-key=s]")
    assert tab.keyed() == before.replace("A", "s A")


def test_a_rehearsal_pauses_when_it_is_left(tab):
    tab.begin("Rehearse")
    name = tab.game()
    tab.go_home()
    tab.run("async (path) => { while (!(await ask(path)).rehearsal.paused); }", f"games/{name}")
    tab.back()
    tab.shows("Paused")


def test_the_keyboard_answers_and_waiting_keys_stay_in_view(tab):
    tab.begin("New game", seats="2")
    tab.type("23452")
    tab.shows("Undo that 2")
    assert len(tab.texts(".refusal .options button")) == 4
    tab.choose(".seat .slot")
    tab.shows("key the true card")
    assert tab.texts(".chip.waiting span") == ["2"]
    tab.type("7")
    tab.shows("2 went in")
    tab.type("9t")
    tab.shows("Did seat 1 stand on hard 21?")
    tab.type("z")
    tab.shows("Put in Stand")
    assert tab.keyed() == "7 3 4 5 2 9 s T"
