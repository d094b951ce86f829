"""Kill the table, the server and training at random moments, and check that nothing is lost.

python -m checks.faults [KILLS]      300 by default, in some minutes. It needs a pseudo-terminal.
"""

import contextlib
import itertools
import os
import random
import resource
import signal
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pexpect

from onesuit import Rules
from onesuit.agents.loading import load_learned
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.storage.game_format import load_game
from onesuit.live.storage.saved_game import SavedGame, StaleError
from tests.support.browser import Server
from tests.support.helpers import simulated
from tests.support.live_table import key, live

COMMAND = [sys.executable, "-m", "onesuit"]
GAME = simulated(Rules(), rounds=100)[0].transcript.split()
rng = random.Random(0)


def saved_keys(path):
    """It raises if the file is not whole."""
    keys = [token.text for token in load_game(path, Rules())[1][0].log.tokens]
    assert keys == GAME[: len(keys)]
    return len(keys)


def kill_the_table(path):
    """A card is acknowledged once the screen shows the round after it."""
    words = [*COMMAND[1:], "table", "--file", str(path), "--rounds", "100"]
    child = pexpect.spawn(COMMAND[0], words, env=os.environ | {"TERM": "xterm"}, timeout=60)
    child.delaybeforesend = None
    child.expect("first card")
    ends = simulated(Rules(), rounds=3)[0]._log.round_starts
    child.send("".join(GAME[: ends[1]]).lower())
    child.setwinsize(24, 81)  # A new size makes it draw the whole screen again.
    while child.expect(["Round 2 of", pexpect.TIMEOUT], timeout=0.3):
        child.setwinsize(24, rng.randrange(82, 99))
    child.send("".join(GAME[ends[1] : ends[3]]).lower())
    time.sleep(rng.uniform(0, 0.06))
    child.kill(signal.SIGKILL)
    child.close(force=True)
    assert saved_keys(path) >= ends[1]


def kill_the_server(path):
    acknowledged = 0
    with Server("--file", str(path)) as server, httpx.Client(trust_env=False) as client:
        address = f"{server.url}api/games/{path.name}"
        revision = client.get(address, timeout=60).json()["revision"]
        threading.Timer(rng.uniform(0, 0.3), server.process.kill).start()
        with contextlib.suppress(httpx.TransportError):
            for number, text in enumerate(GAME):
                body = {"request": str(number), "revision": revision + number}
                answer = client.post(
                    f"{address}/changes", json=body | {"change": {"kind": "enter", "text": text}}
                )
                assert answer.json()["outcome"] == "done"
                acknowledged += 1
        server.kill()
    assert saved_keys(path) in (acknowledged, acknowledged + 1)


def kill_training(path):
    """Half of the kills are timed for the moment that the file is being written."""
    words = ["train", "--episodes", "30000", "--resume", str(path)]
    before = load_learned(path).episodes
    process = subprocess.Popen(
        COMMAND + words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    draft = path.with_name(f".{path.name}.{process.pid}.tmp")
    if rng.random() < 0.5:
        time.sleep(rng.uniform(0.3, 2))
    else:
        while process.poll() is None and _size(draft) < 2:
            pass
    process.send_signal(rng.choice([signal.SIGKILL, signal.SIGINT]))
    process.wait()
    assert before <= load_learned(path).episodes <= before + 30_000


def _size(path):
    with contextlib.suppress(FileNotFoundError):
        return path.stat().st_size
    return 0


def fill_the_disk(path):
    """A limit on the size of files makes writes fail part-way, as a full disk does."""
    done = subprocess.run(
        [*COMMAND, "table", "--file", str(path), "--rounds", "100", "--agent", "basic"],
        input="\n".join(GAME[:9]) + "\n" + " ".join(GAME[9:400]),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert (done.returncode, "NOT SAVED" in done.stderr, saved_keys(path)) == (2, True, 9), done


def share_one_game(path):
    def key_on():
        table, mine = live(SavedGame.open(path, Setup())), 0
        while (count := len(table.game.keys)) < 300:
            with contextlib.suppress(StaleError):
                key(table, GAME[count])
                mine += 1
        return mine

    SavedGame.begin(Game(Setup()), path)
    with ThreadPoolExecutor(2) as pool:
        keyed = [future.result() for future in [pool.submit(key_on), pool.submit(key_on)]]
    assert sum(keyed) == saved_keys(path) == 300


def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ONESUIT_HOME"] = folder
        paths, learner = (
            (Path(folder, f"game {n} é.txt") for n in itertools.count()),
            Path(folder, "q.csv"),
        )
        subprocess.run(
            [*COMMAND, "train", "--episodes", "1000", "--out", learner],
            check=True,
            capture_output=True,
        )
        fill_the_disk(next(paths))
        share_one_game(next(paths))
        for _ in range(kills // 3):
            kill_the_table(next(paths))
            kill_the_server(next(paths))
            kill_training(learner)
    print(f"{kills // 3 * 3} kills, a full disk and a shared game: nothing lost or half-written.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 300)
