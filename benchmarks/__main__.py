"""Run the benchmarks, and print the tables of docs/results.md and benchmarks/README.md.

python -m benchmarks                  all of them, in about two hours on two cores
python -m benchmarks table page       only these
"""

import os
import platform
import sys
import tempfile

from benchmarks import (
    any_table,
    bankroll,
    dealers,
    first_start,
    grade,
    laws,
    learners,
    page,
    points,
    release,
    simulator,
    site,
    site_agents,
    site_kills,
    slips,
    speed,
    table,
    textbook,
)
from benchmarks.shared import Grid

GROUPS = {
    "points": points,
    "grade": grade,
    "any-table": any_table,
    "bankroll": bankroll,
    "learners": learners,
    "textbook": textbook,
    "first-start": first_start,
    "table": table,
    "page": page,
    "release": release,
    "site": site,
    "site-agents": site_agents,
    "site-kills": site_kills,
    "slips": slips,
    "laws": laws,
    "dealers": dealers,
    "simulator": simulator,
    "speed": speed,
}
VERDICTS = {None: "", True: "yes", False: "**no**"}


def as_grid(rows):
    lines = [[row.what, row.measured, row.target, VERDICTS[row.met]] for row in rows]
    if any(row.target for row in rows):
        return Grid(["what", "measured", "target", "met"], lines)
    return Grid(["what", "measured"], [line[:2] for line in lines])


def print_table(grid):
    print(f"\n| {' | '.join(grid.header)} |")
    print("|---" * len(grid.header) + "|")
    for line in grid.lines:
        print(f"| {' | '.join(line)} |", flush=True)


def print_group(name):
    """Its grids, and then all of its single figures."""
    print(f"\n## {name.replace('-', ' ').capitalize()}\n\n{GROUPS[name].__doc__.strip()}")
    rows = []
    for result in GROUPS[name].rows():
        if isinstance(result, Grid):
            print_table(result)
        else:
            rows.append(result)
    if rows:
        print_table(as_grid(rows))


def main(names):
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"There is no {', '.join(unknown)}. Choose from {', '.join(GROUPS)}.")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in names or GROUPS:
        print_group(name)


with tempfile.TemporaryDirectory() as folder:
    os.environ["ONESUIT_HOME"] = folder
    main(sys.argv[1:])
