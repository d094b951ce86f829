"""A real server on loopback, and Debian's chromium to look at it."""

import os
import re
import shutil
import subprocess
import sys

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PATIENCE = float(os.environ.get("ONESUIT_TEST_PATIENCE", 150))  # Seconds. The first run compiles.
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


def launch(playwright):
    return playwright.chromium.launch(
        executable_path=CHROMIUM, args=["--disable-background-networking"]
    )


class Server:
    def __init__(self, *options):
        self.options, self.port = options, "0"
        self.start()

    def start(self):
        words = ["serve", "--no-browser", "--port", self.port, *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-m", "onesuit", *words],
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line
            if found := re.search(r"http://[\d.]+:(\d+)\S*", line):
                self.url, self.port = found[0], found[1]
                return
        raise RuntimeError(f"The server did not start: {self.printed}")

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.kill()


def begin(page, what, **choices):
    page.get_by_role("button", name=what).click()
    page.locator("summary").evaluate_all("all => all.forEach(summary => summary.click())")
    for name, value in choices.items():
        field = page.locator(f"[name={name}]")
        is_input = field.evaluate("field => field.matches('input')")
        field.fill(value) if is_input else field.select_option(label=value)
    page.get_by_role("button", name="Begin").click()
    page.wait_for_selector(".game, .quiz")


def settled(page):
    page.wait_for_selector(".game[data-sending='0']")
