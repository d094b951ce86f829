"""Try onesuit as a student on Windows does, in a fresh copy whose path has an accent.

python -m checks.windows [--python 3.14] [--no-tests]

On Windows it runs as it is. On Linux it runs itself with Windows' Python under Wine, which
enforces file sharing and code pages, but has no real console, firewall or virus scanner.
"""

import argparse
import os
import shutil
import socket
import struct
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOLE_IS_TEN = "2 3 4 5 T 9 6 7 8 T T s s s A s"
ONESUIT = [str(Path(".venv", "Scripts", "python.exe")), "-m", "onesuit"]
HELD_SECONDS = 0.4
DROPPED_CONNECTIONS = 200


def start(*words: str, typed: str = "") -> str:
    command = [sys.executable, "start.py", *words]
    done = subprocess.run(command, input=typed.encode(), stdout=subprocess.PIPE, check=True)
    return done.stdout.decode()  # Strictly, so anything but UTF-8 fails.


def the_first_command_sets_up_and_plays_a_piped_game() -> None:
    printed = start("--seat", "5", typed=f"\ufeff{HOLE_IS_TEN}\r\ns T♥\r\n")
    assert "STAND" in printed, printed
    assert "Saved in" in printed, printed


def piped_output_is_utf_8() -> None:
    printed = start("train", "--episodes", "1000", "--trace", "1", "--out", "q é.csv")
    assert "α" in printed, printed
    assert "HIT" in start("advise", "--hand", "2 3", "--up", "9", "--agent", "basic")


def a_game_that_is_held_for_a_moment_stays_one_saved_game() -> None:
    import _winapi

    words = [*ONESUIT, "table", "--seats", "1", "--suits", "4", "--file", "held.txt"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as table:
        table.stdin.write(b"2 9 3\n")
        table.stdin.flush()
        table.stdout.readline()  # The advice, so the table is ready for more.
        for card, sharing in ((b"4\n", 0), (b"5\n", 1)):  # Nothing, and then reading alone.
            handle = _winapi.CreateFile(
                "held.txt", _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0
            )
            table.stdin.write(card)
            table.stdin.flush()
            time.sleep(HELD_SECONDS)
            _winapi.CloseHandle(handle)
            time.sleep(2)
        printed = table.communicate()[0].decode()
    assert (table.returncode, "NOT SAVED" in printed) == (0, False), printed
    assert [path.name for path in Path().glob("held*")] == ["held.txt"]
    assert "2 9 3 4 5" in Path("held.txt").read_text("utf-8")


def the_server_outlives_dropped_connections() -> None:
    words = [*ONESUIT, "serve", "--no-browser", "--port", "0"]
    with (
        Path("errors.txt").open("wb") as errors,
        subprocess.Popen(words, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8") as server,
    ):
        try:
            url = server.stdout.readline().split()[3]
            port = int(url.rstrip("/").rpartition(":")[2])
            for _ in range(DROPPED_CONNECTIONS):
                with socket.create_connection(("127.0.0.1", port), 60) as phone:
                    phone.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("hh", 1, 0))
            browser = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            kinds = {"": "text/html", "main.js": "text/javascript", "api/home": "application/json"}
            for path, kind in kinds.items():
                with browser.open(url + path, timeout=60) as answer:
                    assert answer.headers.get_content_type() == kind, path
        finally:
            server.kill()
    assert not (printed := Path("errors.txt").read_bytes()), printed[:1000]


def the_second_command_passes_the_tests() -> None:
    # A test that hangs then shows where, and fails.
    watch = ["-o", "faulthandler_timeout=300", "-o", "faulthandler_exit_on_timeout=true"]
    subprocess.run([sys.executable, "start.py", "test", "-q", "--tb=short", *watch], check=True)


def on_windows(with_tests: bool) -> int:
    checks = [
        the_first_command_sets_up_and_plays_a_piped_game,
        piped_output_is_utf_8,
        a_game_that_is_held_for_a_moment_stays_one_saved_game,
        the_server_outlives_dropped_connections,
        *[the_second_command_passes_the_tests] * with_tests,
    ]
    failures = 0
    print(sys.version, flush=True)
    with tempfile.TemporaryDirectory(suffix=" Á", ignore_cleanup_errors=True) as folder:
        left_out = shutil.ignore_patterns(".git", ".venv*", "__pycache__", ".*_cache", "node_*")
        os.chdir(shutil.copytree(ROOT, Path(folder, "onesuit"), ignore=left_out))
        os.environ["ONESUIT_HOME"] = str(Path(folder, "home"))
        for check in checks:
            started, verdict = time.monotonic(), "ok"
            try:
                check()
            except (AssertionError, OSError, ValueError, subprocess.SubprocessError) as error:
                verdict, failures = f"FAILED. {error!a}", failures + 1
            title = check.__name__.replace("_", " ")
            print(f"{title} ({time.monotonic() - started:.0f} s): {verdict}", flush=True)
        os.chdir(ROOT)
    return failures


def under_wine(python: str) -> int:
    import platformdirs

    from checks.wine import prepare

    exe, variables = prepare(platformdirs.user_cache_path("onesuit-wine") / python, python)
    command = ["wine", exe, "-m", "checks.windows", *sys.argv[1:]]
    # Windows' Python cannot use a Linux file or terminal as its own, so all goes through pipes.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=variables, **pipes) as wine:
        wine.stdin.close()
        while output := wine.stdout.read1():
            print(output.decode(errors="replace"), end="", flush=True)
    return wine.returncode


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default="3.14", help="the version to run under Wine")
    parser.add_argument("--no-tests", action="store_true", help="leave out the long last step")
    options = parser.parse_args()
    is_windows = sys.platform == "win32"
    sys.exit(on_windows(not options.no_tests) if is_windows else under_wine(options.python))
