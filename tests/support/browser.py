"""A real server on loopback, and one tab to look at it: in Chromium, or in Safari's engine."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
WEBKIT = MINI_BROWSER and shutil.which("Xvfb") and shutil.which("WebKitWebDriver")
PATIENCE = float(os.environ.get("ONESUIT_TEST_PATIENCE", 150))  # Seconds. Training may compile.
PHONE, LAPTOP = (360, 640), (1280, 720)

# A target is a CSS selector, or the words on a button, a link or a summary.
_FIND = """(target) => {
  const scope = document.querySelector("dialog[open]") ?? document;
  const found = /^[.[#]/.test(target) ? [...scope.querySelectorAll(target)] :
    [...scope.querySelectorAll("button, a, summary")].filter((b) => b.innerText.includes(target));
  const element = found.find((each) => each.offsetWidth && !each.disabled);
  if (!element) return null;
  element.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = element.getBoundingClientRect();
  const spot = [Math.round(x + Math.min(width / 2, 12)), Math.round(y + height / 2)];
  return element.contains(document.elementFromPoint(...spot)) && spot;
}"""
_SET = """([name, text]) => {
  const field = document.querySelector(`[name="${name}"]`);
  field.value = [...(field.options ?? [])].find((option) => option.text === text)?.value ?? text;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}"""
_WATCH = """async () => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  // By the first screen, the site has put its own host in place.
  const screens = ".home, .game, .quiz, .starting";
  while (!document.querySelector(screens)) await new Promise((r) => setTimeout(r, 5));
  const main = document.querySelector("[src$='main.js']").src;
  window.load = (name) => import(new URL(name, main));
  const { host } = await load("api.js");
  const send = host.request;
  window.ask = async (path, body) => (await send(path, body)).content;
  host.request = async (...request) => {
    const lost = window.network;
    const answer = lost !== "down" && await send(...request);
    if (lost) throw new TypeError("The network is lost.");
    return answer;
  };
}"""
# A new address draws Home again and closes any form, so the Home that shows now does not count.
_GO_HOME = """() => {
  window.network = null;
  if (location.hash === "#home") return;
  document.querySelector(".home")?.setAttribute("data-leaving", "");
  location.hash = "home";
}"""
_PICK = """([kind, name, text]) => {
  const input = document.querySelector(`[data-opens="own/${kind}"]`);
  const chosen = new DataTransfer();
  chosen.items.add(new File([text], name));
  input.files = chosen.files;
  input.dispatchEvent(new Event("change"));
}"""
_CATCH_DOWNLOAD = """() => {
  window.downloaded = null;
  URL.createObjectURL = (file) => { window.downloaded = file; return "#" };
  HTMLAnchorElement.prototype.click = () => {};
}"""
_DOUBLE_TAP = 0.32  # Seconds.


class Server:
    def __init__(self, *options, **variables):
        self.options = options
        self.port = "0"
        self.variables = os.environ | variables
        self.start()

    def start(self):
        words = ["serve", "--no-browser", "--port", self.port, *self.options]
        self.process = subprocess.Popen(
            [sys.executable, "-X", "utf8", "-m", "onesuit", *words],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=self.variables,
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


class Tab:
    """What a user does. An engine adds run, load, back, click, type, resize and picture."""

    errors = ()

    def open(self, url):
        self.open_at_once(url)
        self.wait("() => !document.querySelector('[data-starting]')")  # Only the site has that.
        self.ask("home")  # Home is drawn again before this is answered.

    def open_at_once(self, url):
        self.leave()
        self.load(url)
        self.run(_WATCH)

    def note_errors(self):
        self.errors += tuple(self.run("() => window.errors?.splice(0) ?? []"))

    def leave(self):
        self.note_errors()
        self.run("() => { try { sessionStorage.clear() } catch {} }")
        self.load("about:blank")

    def address(self):
        return self.run("() => location.href")

    def reopen(self):
        self.open(self.address())

    def go_home(self):
        self.run(_GO_HOME)
        self.has(".home:not([data-leaving])")
        self.wait("() => !document.querySelector('dialog')")

    def pick(self, kind, name, text):
        """Choose a file for "games" or "agents", as from the phone's files."""
        self.run(_PICK, [kind, name, text])
        return self._said_of_file()

    def agree(self):
        """Say yes to the question about that file."""
        self.choose(".home .status button")
        return self._said_of_file()

    def _said_of_file(self):
        self.wait("() => !/^(Working|$)/.test(document.querySelector('.home .status').innerText)")
        self.ask("home")
        return self.texts(".home .status")[0]

    def download(self, target):
        """The text of the file that a button saves."""
        self.run(_CATCH_DOWNLOAD)
        self.choose(target)
        self.wait("() => window.downloaded")
        return self.run("() => downloaded.text()")

    def ask(self, path):
        """What the page's host answers, be it the server or the site's worker."""
        return self.run("(path) => ask(path)", path)

    def game(self):
        return self.run("() => location.hash.split('/')[1]")

    def keyed(self):
        """All of the game, once the page has nothing left to send."""
        self.settle()
        path = f"games/{self.game()}"
        view = self.ask(path)
        rounds = [self.ask(f"{path}/rounds/{n + 1}")["entries"] for n in range(view["finished"])]
        keys = {key["index"]: key["text"] for some in (*rounds, view["recent"]) for key in some}
        return " ".join(keys.values())

    def network(self, state):
        """It is "down", "deaf" (requests arrive, and their answers are lost), or None."""
        self.run("(state) => { window.network = state }", state)

    def wait(self, function, argument=None):
        self._first_answer(f"(a) => Boolean(({function})(a))", argument)

    def _first_answer(self, function, argument):
        deadline = time.monotonic() + PATIENCE
        while not (answer := self._poll(function, argument)):
            assert time.monotonic() < deadline, f"No {argument or function} in:\n{self.text()}"
            time.sleep(0.02)
        return answer

    def _poll(self, function, argument):
        return self.run(function, argument)

    def shows(self, *texts):
        for text in texts:
            self.wait("(text) => document.body?.innerText.includes(text)", text)

    def has(self, selector):
        self.wait("(selector) => document.querySelector(selector)", selector)

    def text(self):
        return self.run("() => document.body?.innerText")

    def texts(self, selector):
        return self.run(
            "(s) => [...document.querySelectorAll(s)].map((each) => each.textContent)", selector
        )

    def tap(self, target, times=1):
        """It fails if something else lies over the target."""
        self.click(*self._first_answer(_FIND, target), times)

    def choose(self, *targets):
        """Taps that a person would have to aim, and that cannot pass for a double tap."""
        for target in targets:
            time.sleep(_DOUBLE_TAP)
            self.tap(target)

    def keys(self, words):
        """Press the keypad's buttons, as fast as the page takes them."""
        self.run(
            "(words) => words.forEach((w) => document.querySelector(`[data-key='${w}']`).click())",
            [re.sub("^(10|[JQK])$", "T", word) for word in words.split()],
        )

    def fill(self, **answers):
        for answer in answers.items():
            self.run(_SET, answer)

    def begin(self, what, times=1, **answers):
        self.tap(what)
        self.fill(**answers)
        self.tap("Begin", times)
        self.wait(
            "() => document.querySelector('.game, .quiz') && !document.querySelector('dialog')"
        )

    def settle(self):
        self.has(".game[data-sending='0']")


class Chromium(Tab):
    def __init__(self, page):
        self._use(page)

    def _use(self, page):
        self.page = page
        self.run = page.evaluate
        self.load = page.goto
        self.back = page.go_back
        self.type = page.keyboard.type

    def _poll(self, function, argument):
        """No answer while the page changes, as for an update. One change can cut several polls."""
        try:
            return self.run(function, argument)
        except Exception as error:
            if "because of a navigation" not in str(error):
                raise
            return None

    def another(self):
        return Chromium(self.page.context.new_page())

    def renderers(self):
        """The ids of the processes that run this browser's tabs and their workers."""
        browser = self.page.context.browser.new_browser_cdp_session()
        processes = browser.send("SystemInfo.getProcessInfo")["processInfo"]
        browser.detach()
        return [process["id"] for process in processes if process["type"] == "renderer"]

    def kill(self):
        """End the tab's process with no warning, as a phone does, and go on in a new tab."""
        renderers = self.renderers()
        with self.page.expect_event("crash"):
            for number in renderers:
                with contextlib.suppress(ProcessLookupError):
                    os.kill(number, signal.SIGKILL)
        killed = self.page
        self._use(killed.context.new_page())
        killed.close()
        self.resize(*PHONE)

    def kill_browser(self):
        """End all of the browser with no warning, as swiping an app away may."""
        session = self.page.context.browser.new_browser_cdp_session()
        for process in session.send("SystemInfo.getProcessInfo")["processInfo"]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)

    def click(self, x, y, times):
        for _ in range(times):
            self.page.touchscreen.tap(x, y)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def picture(self, path):
        self.page.screenshot(path=path)


class WebKit(Tab):
    def __init__(self, driver):
        self.driver = driver
        self.load = driver.get
        self.back = driver.back
        self.picture = driver.save_screenshot

    def kill(self):
        """The driver cannot outlive the tab's process. So the tab is closed, and another opened."""
        killed = self.driver.current_window_handle
        self.driver.switch_to.new_window("window")
        fresh = self.driver.current_window_handle
        self.driver.switch_to.window(killed)
        self.driver.close()
        self.driver.switch_to.window(fresh)
        self.resize(*PHONE)

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def click(self, x, y, times):
        actions = self._actions()
        pointer = actions.w3c_actions.pointer_action.move_to_location(x, y)
        for _ in range(times):
            pointer.click()
        actions.perform()

    def type(self, text):
        self._actions().send_keys(text).perform()

    def resize(self, width, height):
        frame = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        self.wait("([w, h]) => innerWidth === w && innerHeight === h", [width, height])

    def _actions(self):
        from selenium.webdriver import ActionChains

        return ActionChains(self.driver, duration=0)


@contextlib.contextmanager
def chromium(profile=""):
    """With a `profile` folder, what the browser stores outlasts it."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        flags = ["--disable-background-networking"]
        with playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=flags, has_touch=True
        ) as browser:
            yield Chromium(browser.pages[0])


@contextlib.contextmanager
def virtual_screen():
    """The environment for a browser that needs a display."""
    words = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with (
        subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as screen,
        tempfile.TemporaryDirectory() as settings,
    ):
        # Without this style, the toolbar keeps the window wider than a phone.
        Path(settings, "gtk-3.0").mkdir()
        Path(settings, "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        try:
            display = f":{screen.stdout.readline().strip()}"
            yield os.environ | {"DISPLAY": display, "XDG_CONFIG_HOME": settings}
        finally:
            screen.terminate()


@contextlib.contextmanager
def webkit():
    from selenium import webdriver
    from selenium.webdriver.webkitgtk.service import Service

    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(MINI_BROWSER)
    options.add_argument("--automation")
    with (
        virtual_screen() as variables,
        webdriver.WebKitGTK(options, Service(WEBKIT, env=variables)) as driver,
    ):
        driver.set_script_timeout(PATIENCE)  # A script may wait for the site's Python.
        # The driver never answers a script whose page was left. Fail, and do not hang.
        driver.command_executor.client_config.timeout = PATIENCE + 10
        yield WebKit(driver)
