"""The site in Chromium at phone size, with its host stopped after the first visit. Taps are timed
as for [the page](#page), which is timed in the same run, over two games. So is the site of release
b0d1827, by turns with this one. To slow the processor, the tab's process, which has the worker too,
is paused for 6 ms in every 8.
"""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

from benchmarks.page import advice_times
from benchmarks.release import RELEASE, compared
from benchmarks.shared import Grid, Row, at_most, percentile, unpacked
from onesuit.web.site.build import build_site
from tests.support.browser import PHONE, Server, chromium
from tests.support.static_host import Host, first_visit_megabytes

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


def release_rows(tab, url):
    with unpacked(RELEASE) as folder:
        words = [sys.executable, "-m", "onesuit", "site", "--out", folder / "site"]
        variables = os.environ | {"PYTHONPATH": str(folder / "src")}
        subprocess.run(words, env=variables, check=True, capture_output=True)
        times = {url: [], visited(tab, folder / "site"): []}
    for seat in range(1, 6):
        for address, found in times.items():
            found += advice_times(tab, address, seats=[seat])
    for name, share in (("median", 0.5), ("p95", 0.95)):
        pair = (percentile(found, share) for found in times.values())
        yield from compared(f"tap to painted advice over five games, {name}", *pair)


def opening_seconds(tab, url):
    """From a game's link to its first key on the screen, and to Python's answer to it."""
    tab.open(url)
    tab.begin("New game")
    game = tab.address()
    tab.kill()
    tab.open_at_once(game)
    tab.has(".game")
    tab.keys("7")
    tab.has(".recent > *")
    taken = tab.run(_PAINTED)
    assert tab.keyed() == "7"
    return taken, tab.run(_PAINTED)


def opening_rows(tab, url):
    taken, answered = zip(*(opening_seconds(tab, url) for _ in range(7)), strict=True)
    what = "opening a game to its first key kept, median of 7"
    yield at_most(what, statistics.median(taken), 1, " s", 2)
    yield Row("to Python's answer to that key", f"{statistics.median(answered):.1f} s")


@contextlib.contextmanager
def built_site():
    with tempfile.TemporaryDirectory() as folder:
        build_site(Path(folder))
        yield Path(folder)


def visited(tab, site):
    """The address of a site that the browser has stored, and whose host has then stopped."""
    with Host(site) as host:
        tab.open(host.url)
        tab.shows("Ready offline")
    return host.url


def rows():
    with built_site() as site, chromium() as tab:
        yield at_most("the first visit, with gzip", first_visit_megabytes(site), 10, " MB", 2)
        tab.resize(*PHONE)
        url = visited(tab, site)
        yield from opening_rows(tab, url)
        yield from tap_rows(tab, url)
        yield from release_rows(tab, url)
