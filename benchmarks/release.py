"""This tree beside release b0d1827, by turns in one run. Each job of `workload.py` is a process
of its own, in seat 5 of 5, and its time is the processor's. Taps are timed as in `page`, and the
launch as in `table`. The first turn of each is left out, as it compiles.
"""

import json
import os
import statistics
import subprocess
import sys

from benchmarks import workload
from benchmarks.page import advice_times
from benchmarks.shared import Grid, Row, at_most, percentile, unpacked
from benchmarks.table import launch
from tests.support.browser import PHONE, Server, chromium

RELEASE = "b0d1827"
_MOST_SLOWER = 1.25
_LAUNCHES = 15
_TURNS = 3


def compared(what, ours, theirs):
    yield Row(what, f"{ours:.0f} ms, and {theirs:.0f} ms in the release")
    yield at_most("the same, against the release", ours / theirs, _MOST_SLOWER, "×", 2)


def tap_rows(variables):
    with Server() as server, Server(**variables) as released, chromium() as tab:
        tab.resize(*PHONE)
        times = {server.url: [], released.url: []}
        for url in times:
            list(advice_times(tab, url, seats=[1]))
        for seat in range(1, 6):
            for url, found in times.items():
                found += advice_times(tab, url, seats=[seat])
    for name, share in (("median", 0.5), ("p95", 0.95)):
        pair = (percentile(found, share) for found in times.values())
        yield from compared(f"tap to painted advice, {name}", *pair)


def launch_rows(variables):
    turns = [(launch()[0], launch(**variables)[0]) for _ in range(1 + _LAUNCHES)][1:]
    pair = (1000 * statistics.median(seconds) for seconds in zip(*turns, strict=True))
    yield from compared("launch to first prompt, median", *pair)


def worked(job, **variables):
    """The job's seconds, its megabytes, and the points a round that were won."""
    command = [sys.executable, "-P", workload.__file__, job]
    return json.loads(subprocess.check_output(command, env=os.environ | variables))


def work_grid(variables):
    lines = []
    for job in workload.JOBS:
        turns = [(worked(job), worked(job, **variables)) for _ in range(1 + _TURNS)][1:]
        slower = statistics.median(ours[0] / theirs[0] for ours, theirs in turns)
        larger = statistics.median(ours[1] / theirs[1] for ours, theirs in turns)
        ours, theirs = turns[-1]
        lines.append(
            [job, f"{slower:.2f}×", f"{larger:.2f}×", f"{ours[2]:+.4f}", f"{theirs[2]:+.4f}"]
        )
    return Grid(["against the release", "time", "memory", "points a round", "the release's"], lines)


def rows():
    with unpacked(RELEASE) as folder:
        variables = {"PYTHONPATH": str(folder / "src"), "ONESUIT_HOME": str(folder / "home")}
        yield work_grid(variables)
        yield from launch_rows(variables)
        yield from tap_rows(variables)
