"""What Home and the page's frame do, on the laptop and on the site."""

from tests.support.helpers import only_chromium

COUNT_WAKE_LOCKS = """() => {
  window.awake = 0;
  navigator.wakeLock.request = async () => {
    awake += 1;
    return { released: false, release: () => { awake -= 1 } };
  };
}"""
AS_AN_APP_WITH_NO_WAKE_LOCK = """() => {
  const real = matchMedia;
  window.matchMedia = (query) => real(query.includes("standalone") ? "all" : query);
  Object.defineProperty(navigator, "wakeLock", { value: undefined, configurable: true });
  navigator.canShare = () => true;
  navigator.share = async ({ files }) => { window.shared = files[0] };
  window.restore = () => { window.matchMedia = real; delete navigator.wakeLock };
}"""
SIDES = """() => {
  const boxes = [...document.querySelectorAll("button")].map((b) => b.getBoundingClientRect());
  const shown = boxes.filter((box) => box.width);
  return [Math.min(...shown.map((box) => box.left)), Math.max(...shown.map((box) => box.right))];
}"""


@only_chromium
def test_home_marks_unsent_taps_and_saves_them_and_only_a_game_stays_awake(tab):
    tab.run(COUNT_WAKE_LOCKS)
    tab.begin("New game")
    tab.keys("2")
    tab.settle()
    assert tab.run("() => awake") == 1
    tab.network("down")
    tab.keys("3 4")
    tab.shows("2 kept here")
    tab.go_home()
    tab.shows("2 taps are not entered yet")
    assert tab.run("() => awake") == 0
    assert tab.download("Save file").splitlines()[-2:] == ["2", "3 4"]


@only_chromium
def test_an_app_with_no_wake_lock_says_so_and_saves_through_the_share_sheet(tab):
    tab.run(AS_AN_APP_WITH_NO_WAKE_LOCK)
    tab.begin("New game")
    tab.shows("Turn auto-lock off")
    tab.go_home()
    tab.choose("Save file")
    tab.wait("() => window.shared")
    assert tab.run("() => (restore(), shared.text())").startswith("# onesuit game")


@only_chromium
def test_sideways_no_button_is_under_the_notch(tab):
    tools = tab.page.context.new_cdp_session(tab.page)
    tab.resize(844, 390)
    tab.begin("New game")
    tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47}})
    left, right = tab.run(SIDES)
    tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {}})
    assert 47 <= left < right <= 844 - 47
