"""The browser tests' own waiting: each race here is forced to happen."""

from unittest.mock import Mock

import pytest

from tests.support import browser
from tests.support.helpers import only_chromium

PAGE_CHANGED = RuntimeError("Execution context was destroyed, most likely because of a navigation")
SLOW_HOST = """async () => {
  const { host } = await load("api.js");
  const send = host.request;
  host.request = async (...request) => {
    await new Promise((wake) => setTimeout(wake, 500));
    return send(...request);
  };
}"""


def tab_that_answers(*answers):
    page = Mock()
    page.evaluate.side_effect = answers
    return browser.Chromium(page)


def test_a_tap_waits_through_a_change_of_page_and_lands_where_it_found_its_target():
    tab = tab_that_answers(PAGE_CHANGED, PAGE_CHANGED, None, PAGE_CHANGED, [12, 34])
    tab.tap("Begin")
    tab.page.touchscreen.tap.assert_called_once_with(12, 34)


def test_any_other_error_ends_a_wait():
    tab = tab_that_answers(RuntimeError("ask is not defined"), True)
    with pytest.raises(RuntimeError, match="ask is not defined"):
        tab.has(".game")


@only_chromium
def test_a_form_opened_after_going_from_home_to_home_stays_open(tab):
    tab.run(SLOW_HOST)
    tab.go_home()
    tab.tap("New game")
    tab.run("() => new Promise((wake) => setTimeout(wake, 1000))")
    assert "Begin" in tab.texts("dialog[open] button")
