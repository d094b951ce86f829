"""Chromium at phone size, on loopback. The time runs from the tap that makes it my turn to the
frame after the advice is drawn, over five 20-round games.
"""

from playwright.sync_api import sync_playwright

from benchmarks.shared import Row, percentile
from onesuit import Rules
from tests.browser import PHONE, Server, begin, launch, settled
from tests.helpers import simulated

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
_LOADED = """["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((bytes, entry) => bytes + entry.transferSize, 0)"""


def rows():
    with Server() as server, sync_playwright() as playwright:
        page, times = launch(playwright).new_page(**PHONE), []
        page.goto(server.url, wait_until="networkidle")
        kilobytes = page.evaluate(_LOADED) / 1000
        for seat in range(1, 6):
            page.goto(f"{server.url}#home")
            begin(page, "New game", seat=str(seat))
            page.wait_for_timeout(2000)
            settled(page)
            tokens = simulated(Rules(), seat)[0].transcript.split()
            times += filter(None, (page.evaluate(_TIMED_TAP, token) for token in tokens))
    p95 = percentile(times, 0.95)
    yield Row(
        "tap to painted advice", f"p95 {p95:.0f} ms over {len(times)} turns", "≤ 100 ms", p95 <= 100
    )
    yield Row("the first load", f"{kilobytes:.0f} kB", "< 300 kB", kilobytes < 300)
