"""A plain file server on loopback, which has the site under a sub-path as GitHub Pages would."""

import gzip
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "/class/onesuit/"


def first_visit_megabytes(site):
    """All of a built site but NumPy and the licences, as a host sends it: with gzip."""
    files = [path for path in site.rglob("*.*") if path.is_file()]
    fetched = [path for path in files if path.suffix != ".whl" and path.parent.name != "licences"]
    return sum(len(gzip.compress(path.read_bytes())) for path in fetched) / 1e6


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.directory = str(self.server.host.folder)
        if path.endswith(self.server.host.held):
            self.server.host.released.wait()
        if not path.startswith(SUB_PATH):
            return ""
        return super().translate_path(path.removeprefix(SUB_PATH))

    def do_GET(self):
        self.server.host.asked.append(self.path)
        if self.path != SUB_PATH.rstrip("/"):
            return super().do_GET()
        self.send_response(301)
        self.send_header("Location", SUB_PATH)
        self.send_header("Content-Length", "0")
        return super().end_headers()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # Or the browser's own cache might help.
        super().end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A killed tab drops its connections."""


class Host:
    """Each has a port of its own, so the browser starts afresh. Set `folder` to publish again."""

    def __init__(self, folder, handler=Handler):
        self.folder = folder
        self.asked = []
        self.held = ()
        self.released = threading.Event()
        self._server = _Server(("127.0.0.1", 0), handler)
        self._server.host = self
        self.url = f"http://127.0.0.1:{self._server.server_port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def hold(self, suffix):
        """Such files do not come until `release`, as on a slow network."""
        self.held = suffix

    def release(self):
        self.released.set()

    def stop(self):
        self.release()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
