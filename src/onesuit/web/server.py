"""Running the page's server: on loopback, or for a phone behind a secret."""

import asyncio
import contextlib
import ipaddress
import secrets
import socket
import threading
import time
import webbrowser
from typing import Any

import psutil
import segno
import uvicorn

from onesuit.errors import FileError, OnesuitError
from onesuit.files.storage import home, read_text, write_whole
from onesuit.web.app import create_app
from onesuit.web.guard import LOOPBACK_NAMES, Guard
from onesuit.web.server_state import ServerState

_SECRET_LASTS = 12 * 60 * 60  # Seconds.
_SECRET_BYTES = 16


def run(shared: ServerState, port: int, lan: bool, address: str | None, browser: bool) -> None:
    if address is not None and not lan:
        raise OnesuitError("--address is for --lan. Without it the page is for this computer only.")
    host, *others = _lan_addresses(address) if lan else LOOPBACK_NAMES[:1]
    guard = Guard((host,), _secret()) if lan else Guard()
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise OnesuitError(
            f"Cannot listen on {host}:{port}: {error}. Try another --port."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    url = f"http://{host}:{listener.getsockname()[1]}/" + (f"?key={guard.secret}" if lan else "")
    if lan:
        segno.make(url, error="l").terminal(compact=True, border=2)
        print("Scan this with a phone on the same network. Whoever has it can change your games.")
    if others:
        print(f"If the phone cannot connect, try --address with {' or '.join(others)}.")
    print(f"onesuit is at {url}  Ctrl-C stops it.", flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    config = uvicorn.Config(
        create_app(shared, guard), log_level="error", timeout_graceful_shutdown=2
    )
    # Windows' default loop stops listening for good when one connection drops as it is accepted.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    with contextlib.suppress(KeyboardInterrupt), runner:
        runner.get_loop().set_exception_handler(_report_unless_dropped)
        runner.run(uvicorn.Server(config).serve([listener]))


def _report_unless_dropped(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Report an error, unless it is only a phone that dropped its connection."""
    if not (isinstance(context.get("exception"), OSError) and "handle" in context):
        loop.default_exception_handler(context)


def _lan_addresses(chosen: str | None) -> list[str]:
    """This computer's addresses, those that Wi-Fi usually gets first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (not name.lower().startswith(("wl", "wi-fi", "en0")), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in up
    ]
    addresses = [address for _, address in sorted(found)]
    if chosen is not None:
        if chosen not in addresses:
            raise OnesuitError(
                f"This computer's addresses are {', '.join(addresses)}, not {chosen}."
            )
        return [chosen]
    if reachable := [a for a in addresses if not ipaddress.ip_address(a).is_loopback]:
        return reachable
    raise OnesuitError("This computer is on no network. Join the phone's hotspot, and try again.")


def _secret() -> str:
    """The phone's secret. It lasts some hours, so that a phone outlasts a restart."""
    path = home() / "lan-secret"
    with contextlib.suppress(OSError, FileError):
        kept = read_text(path, 1000)
        fresh = time.time() - path.stat().st_mtime < _SECRET_LASTS
        if fresh and kept.isalnum() and kept.isascii() and len(kept) == 2 * _SECRET_BYTES:
            return kept
    secret = secrets.token_hex(_SECRET_BYTES)
    with contextlib.suppress(OSError, FileError):
        write_whole(path, secret, private=True)
    return secret
