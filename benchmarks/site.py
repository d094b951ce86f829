"""The site in Chromium at phone size, with its host stopped after the first visit. Taps are timed
as for [the page](#page), which is timed in the same run, over two games. To slow the processor, the
tab's process, which has the worker too, is paused for 6 ms in every 8. Each kill ends that process
with SIGKILL, at a random moment from 0 to 300 ms after some keys were drawn, often while Python is
still starting.
"""

import contextlib
import gzip
import random
import statistics
import tempfile
import threading
import time
from pathlib import Path

import psutil

from benchmarks.page import advice_times
from benchmarks.shared import SEED, Grid, Row, at_most, percentile
from onesuit import Rules
from onesuit.web.site.build import build_site
from tests.support.browser import PHONE, Server, chromium
from tests.support.helpers import simulated
from tests.support.static_host import Host

_KILLS = 200
_SEATS = (2, 5)
_PAINTED = """async () => {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() / 1000;
}"""
_HEAP = "async () => (await load('site/host.js')).runtime.heap / 1e6"


@contextlib.contextmanager
def slowed_four_times(tab):
    """Chromium's own throttle spares workers, where nearly all of the site's work is done."""
    processes = [psutil.Process(number) for number in tab.renderers()]
    is_over = threading.Event()

    def stutter():
        while not is_over.wait(0.002):
            _each(psutil.Process.suspend, processes)
            time.sleep(0.006)
            _each(psutil.Process.resume, processes)

    thread = threading.Thread(target=stutter)
    thread.start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def _each(action, processes):
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            action(process)


def p95(tab, url, suits, pace=contextlib.nullcontext):
    return percentile(list(advice_times(tab, url, suits, _SEATS, pace)), 0.95)


def tap_rows(tab, url):
    lines = []
    for suits, limit in ((1, 4), (4, 20)):
        deck = f"{13 * suits} cards"
        with Server() as server:
            served = p95(tab, server.url, suits)
        site = p95(tab, url, suits)
        heap = tab.run(_HEAP)
        slowed = p95(tab, url, suits, slowed_four_times)
        lines.append([deck, *(f"{figure:.0f} ms" for figure in (served, site, slowed))])
        yield at_most(f"the site's p95 against the page's, {deck}", site / served, limit, "×", 1)
        yield at_most(f"the worker's heap after a night, {deck}", heap, 150, " MB")
    yield Grid(["tap to painted advice, p95", "served page", "site", "site, slowed 4×"], lines)


def opening_seconds(tab, url):
    """From the link to a new game's first key on the screen, and to Python's answer to it."""
    tab.kill()
    tab.open_at_once(url)
    tab.begin("New game")
    tab.keys("7")
    taken = tab.run(_PAINTED)
    assert tab.keyed() == "7"
    return taken, tab.run(_PAINTED)


def opening_rows(tab, url):
    taken, answered = zip(*(opening_seconds(tab, url) for _ in range(7)), strict=True)
    what = "opening the site to a new game's first key taken, median of 7"
    yield at_most(what, statistics.median(taken), 1, " s", 2)
    yield Row("to Python's answer to that key", f"{statistics.median(answered):.1f} s")


def kills_in_a_night(tab, url, rng):
    """For each kill, whether the keys were whole. A lost key is found by the next look at them."""
    words = simulated(Rules(), rng.randrange(10**6))[0].transcript.split()
    tab.open(url)
    tab.begin("New game")
    game = tab.address()
    shown = 0
    while shown < len(words):
        keys = words[shown : shown + rng.randint(1, 12)]
        tab.keys(" ".join(keys))
        tab.run(_PAINTED)
        shown += len(keys)
        time.sleep(0.3 * rng.random() ** 3)  # Mostly soon, where the danger is.
        tab.kill()
        tab.open_at_once(game)
        looks = shown == len(words) or rng.random() < 0.6
        if looks and tab.keyed().split() != words[:shown]:
            yield False
            return
        yield True


def kill_rows(tab, url):
    rng = random.Random(SEED)
    outcomes = []
    while len(outcomes) < _KILLS:
        outcomes += kills_in_a_night(tab, url, rng)
    lost = outcomes.count(False)
    yield Row(f"of {len(outcomes)} kills, those that lost a shown key", str(lost), "0", not lost)


def rows():
    with tempfile.TemporaryDirectory() as folder, chromium() as tab:
        build_site(Path(folder))
        files = [path for path in Path(folder).rglob("*") if path.is_file()]
        size = sum(len(gzip.compress(path.read_bytes())) for path in files)
        yield at_most("the site, compressed with gzip", size / 1e6, 10, " MB", 1)
        tab.resize(*PHONE)
        with Host(Path(folder)) as host:
            tab.open(host.url)
            tab.shows("Ready offline")
        yield from opening_rows(tab, host.url)
        yield from tap_rows(tab, host.url)
        yield from kill_rows(tab, host.url)
