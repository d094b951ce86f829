"""Safari's engine with no driver, for ending its network process.

A driver's session ends with that process, and stores nothing on the disk. So here the host puts a
script into the page, which asks it what to do next.
"""

import contextlib
import json
import queue
import subprocess
from pathlib import Path

import psutil

from tests.support.browser import MINI_BROWSER, PATIENCE, Tab, virtual_screen
from tests.support.static_host import Handler, Host

# The window's name outlives a reload, so no order is carried out twice.
_OBEY = """for (;;) {
  try {
    const { number, order } = await import(`./order.js?${Math.random()}`);
    const isNew = name !== String(number);
    name = number;
    const answer = isNew ? await (async () => order())().catch(() => null) : null;
    await fetch("answer", { method: "POST", body: JSON.stringify([number, answer]) });
  } catch {}
  await new Promise((wake) => setTimeout(wake, 50));
}"""
# The page may load itself again at any moment after the cut, so the keys are tapped from within.
_KEY_WHEN_CUT = """async (keys) => {
  window.isBeforeTheCut = true;
  const tap = (key) => document.querySelector(`[data-key='${key}']`).click();
  const reader = (await fetch("open-line")).body.getReader();
  reader.closed.catch(() => keys.forEach(tap));
}"""
_STORED = """async () => {
  const early = await import(new URL("early.js", document.querySelector("[src$='host.js']").src));
  return early.storedText(early.shownGame());
}"""
_TAG = "<script type=module src=obey.js></script></head>"


class _Ordering(Handler):
    def do_GET(self):  # noqa: N802
        host, name = self.server.host, self.path.partition("?")[0].rpartition("/")[2]
        if name == "obey.js":
            self._send(_OBEY)
        elif name == "order.js":
            self._send(host.order)
        elif name == "open-line":
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: image/png\r\n\r\n" + bytes(2000))
            self.rfile.read()  # Until the browser's end of it dies.
        elif name == "sw.js":
            self._send(Path(host.folder, name).read_text("utf-8").replace("</head>", _TAG))
        elif name == "":
            page = Path(host.folder, "index.html").read_text("utf-8")
            self._send(page.replace("</head>", _TAG), "text/html")
        else:
            super().do_GET()

    def do_POST(self):  # noqa: N802
        content = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.host.answers.put(json.loads(content))
        self._send("")

    def _send(self, text, kind="text/javascript"):
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


class PlainWebKit(Tab):
    def __init__(self, host, browser):
        self._host = host
        self._browser = browser
        self._orders = 0

    def run(self, function, argument=None):
        """None if the page was loaded again meanwhile."""
        self._orders += 1
        call = f"() => ({function})({json.dumps(argument)})"
        self._host.order = f"export const number = {self._orders}, order = {call};"
        while True:
            number, answer = self._host.answers.get(timeout=PATIENCE)
            if number == self._orders:
                return answer

    def click(self, x, y, times):
        self.run("([x, y]) => document.elementFromPoint(x, y).click()", [x, y])

    def kill_network(self, keys):
        """End this browser's network process, which also holds its databases, and key on."""
        self.run(_KEY_WHEN_CUT, keys.split())
        family = psutil.Process(self._browser.pid).children(recursive=True)
        [network] = [process for process in family if process.name().startswith("WebKitNetwork")]
        network.kill()
        self.wait("() => !window.isBeforeTheCut")

    def stored_keys(self, count):
        """The game as the database has it, once the page has had that many changes saved."""
        self.has(f".game[data-revision='{count}'][data-sending='0']")
        self.wait("() => !/NOT SAVED|Starting/.test(document.body.innerText)")
        assert "Not entered" not in self.text()
        lines = self.run(_STORED).splitlines()
        return " ".join(line for line in lines if not line.startswith("#"))


@contextlib.contextmanager
def plain_webkit(site, profile):
    """A tab that is opening the built `site`. The browser stores its data in `profile`."""
    folders = {f"XDG_{kind}_HOME": str(profile / kind) for kind in ("DATA", "CACHE")}
    with Host(site, _Ordering) as host, virtual_screen() as variables:
        host.order = "export const number = 0, order = () => null;"
        host.answers = queue.SimpleQueue()
        with subprocess.Popen([MINI_BROWSER, host.url], env=variables | folders) as browser:
            try:
                yield PlainWebKit(host, browser)
            finally:
                for process in [*psutil.Process(browser.pid).children(recursive=True), browser]:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        process.kill()
