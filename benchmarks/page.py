"""Chromium at phone size, on loopback. The time runs from the tap that makes it my turn to the
frame after the advice is drawn, over five 20-round games. Each mend is made by real taps, from the
moment that the student sees the mistake, and its result is checked.
"""

from contextlib import nullcontext

import httpx
import psutil

from benchmarks.shared import Row, at_most, percentile
from onesuit import Rules
from tests.support.browser import PHONE, Server, chromium
from tests.support.helpers import simulated

_TIMED_TAP = """async (token) => {
  const game = document.querySelector(".game");
  const started = performance.now();
  await new Promise((done) => {
    new MutationObserver((_, observer) => {
      if (game.dataset.sending === "0") { observer.disconnect(); done(); }
    }).observe(game, { attributes: true });
    game.querySelector(`[data-key="${token}"]`).click();
  });
  if (!game.querySelector(".advice dl")) return null;
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - started;
}"""
_LOADED = """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""
# Each mistake after `T 5 9 2 4 3`: its taps, what the table then says, and the most taps allowed.
_MENDS = {
    "a wrong card": (["[aria-label='Seat 2'] .slot", "[data-key='6']"], "Changed 5 to 6", 3),
    "a forgotten stand": ([".seat .slot:nth-child(3)", "stood before it"], "Put in Stand", 3),
    "a score": ([".points", "+2"], "Seat 1's score is +2", 5),
}


def advice_times(tab, url, suits=1, seats=range(1, 6), pace=nullcontext, **answers):
    """Milliseconds for each of my turns, in one game from each of those seats."""
    for seat in seats:
        tab.open(url)
        tab.begin("New game", seat=str(seat), suits=str(suits), **answers)
        tab.wait("() => !document.body.innerText.includes('Preparing')")
        tokens = simulated(Rules(suits=suits), seat)[0].transcript.split()
        with pace(tab):
            times = [tab.run(_TIMED_TAP, token) for token in tokens]
        yield from filter(None, times)


def practice_megabytes(server):
    """After each of sixty games."""
    with httpx.Client(trust_env=False, timeout=150) as client:
        for _ in range(60):
            game = client.post(f"{server.url}api/practices", json={"agents": ["exact"]}).json()
            for move in ("step", "skip"):
                moves = f"{server.url}api/practices/{game['name']}/moves"
                game = client.post(moves, json={"move": move, "at": game["at"]}).json()
            yield psutil.Process(server.process.pid).memory_info().rss / 1e6


def rows():
    with Server() as server, chromium() as tab:
        tab.resize(*PHONE)
        tab.open(server.url)
        kilobytes = tab.run(_LOADED) / 1000
        times = list(advice_times(tab, server.url))
        p95 = percentile(times, 0.95)
        yield at_most(f"tap to painted advice, p95 of {len(times)} turns", p95, 100, " ms")
        yield Row("the first load", f"{kilobytes:.0f} kB", "< 300 kB", kilobytes < 300)
        for what, (taps, said, most) in _MENDS.items():
            tab.open(server.url)
            tab.begin("New game", seats="2")
            tab.keys("T 5 9 2 4 3")
            tab.settle()
            tab.choose(*taps)
            tab.shows(said)
            yield Row(f"mending {what}", f"{len(taps)} taps", f"≤ {most}", len(taps) <= most)
        one, *_, sixty = practice_megabytes(server)
    yield Row("the server's memory with one practice game", f"{one:.0f} MB")
    yield Row("with sixty", f"{sixty:.0f} MB", "≤ 1.2× that", sixty <= 1.2 * one)
