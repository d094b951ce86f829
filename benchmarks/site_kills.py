"""Every process of Chromium is ended with SIGKILL, from 0 to 300 ms after some keys were shown, and
the browser is started again on the same profile. Two kills in three come after Python has answered,
and the third while it starts. In WebKit, the network process is ended in mid-round, and more keys
follow at once. The keys are whole if the stored game has each once, and none is offered again.
"""

import random
import tempfile
import time
from pathlib import Path

from benchmarks.shared import SEED, Row
from benchmarks.site import built_site, visited
from onesuit import Rules
from tests.support.browser import chromium
from tests.support.helpers import simulated
from tests.support.plain_webkit import plain_webkit

_KILLS = 100
_NETWORK_KILLS = 10
_ALL_SHOWN = """() => document.querySelectorAll(".unsent").length ===
  Number(document.querySelector(".game").dataset.sending)"""
_IS_STARTING = "() => document.documentElement.hasAttribute('data-starting')"


def night(rng):
    words = simulated(Rules(), rng.randrange(10**6))[0].transcript.split()
    return ["T" if word in ("J", "Q", "K", "10") else word for word in words]


def is_whole(tab, words):
    return tab.keyed().split() == words and "Not entered" not in tab.text()


def browser_kills(site, profile, rng, count):
    """For each kill, whether Python was starting. It raises as soon as the keys are not whole."""
    with chromium(profile) as tab:
        url = visited(tab, site)
    words, shown, game = [], 0, None
    for number in range(count + 1):
        with chromium(profile) as tab:
            is_over = shown == len(words) or number == count
            if game:
                tab.open_at_once(game)
                tab.has(".game")
            if game and (number % 3 != 1 or is_over):
                tab.wait(f"() => !({_IS_STARTING})()")
                assert is_whole(tab, words[:shown]), f"After kill {number}:\n{tab.text()}"
            if number == count:
                return
            if is_over:
                tab.open(url)
                tab.begin("New game")
                words, shown, game = night(rng), 0, tab.address()
            keys = words[shown : shown + rng.randint(1, 12)]
            shown += len(keys)
            tab.keys(" ".join(keys))
            tab.wait(_ALL_SHOWN)
            time.sleep(0.3 * rng.random() ** 3)  # Mostly soon, where the danger is.
            is_starting = tab.run(_IS_STARTING)
            tab.kill_browser()
        yield is_starting


def network_kills(site, profile, rng, count):
    """For each kill, whether the stored game then came to hold every key once."""
    words = night(rng)
    with plain_webkit(site, profile) as tab:
        tab.shows("Ready offline")
        tab.begin("New game")
        for at in range(0, 7 * count, 7):
            tab.keys(" ".join(words[at : at + 3]))
            tab.settle()
            tab.kill_network(" ".join(words[at + 3 : at + 7]))
            yield tab.stored_keys(at + 7).split() == words[: at + 7]


def rows():
    rng = random.Random(SEED)
    with built_site() as site, tempfile.TemporaryDirectory() as folder:
        starting = list(browser_kills(site, Path(folder, "chromium"), rng, _KILLS))
        what = f"kills of Chromium that left the keys whole, {sum(starting)} during the start"
        yield Row(what, str(len(starting)), str(_KILLS), len(starting) == _KILLS)
        whole = sum(network_kills(site, Path(folder, "webkit"), rng, _NETWORK_KILLS))
        what = "kills of WebKit's network process that left them whole, and saving"
        yield Row(what, str(whole), str(_NETWORK_KILLS), whole == _NETWORK_KILLS)
