import csv
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onesuit import FileError
from onesuit.agents.loading import load_learned
from onesuit.blackjack.features import FEATURES
from onesuit.learning.algorithms import learner_in_text
from tests.support.helpers import DATA, trained

PATH = Path("q.csv")
SAMPLE = (DATA / "formats" / "q-table-1.csv").read_text()


def saved(**settings):
    table = trained(5000, **settings).learner
    table.save(PATH)
    return table


def assert_loads_as(table):
    loaded = load_learned(PATH)
    assert (loaded.hyperparameters, loaded.episodes) == (table.hyperparameters, table.episodes)
    assert loaded.rows == table.rows


@pytest.mark.parametrize("features", FEATURES)
@pytest.mark.parametrize("algorithm", ["q-learning", "double-q"])
def test_a_saved_table_loads_as_the_same_table(features, algorithm):
    assert_loads_as(saved(features=features, algorithm=algorithm))


def test_it_loads_after_a_european_spreadsheet_has_sorted_and_saved_it():
    table = saved()
    rows = list(csv.reader(PATH.read_text().splitlines()))
    start, width = next(n for n, row in enumerate(rows) if row[0] == "hand"), len(rows[-1])
    rows[start + 1 :] = sorted(rows[start + 1 :])
    cells = [[f" {cell.upper().replace('.', ',')} " for cell in row] for row in rows]
    padded = [(row + [""] * width)[:width][::-1] for row in [["My table"], *cells, []]]
    with PATH.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows(padded)
    assert_loads_as(table)


@pytest.mark.parametrize(("column", "reverse"), [(0, False), (0, True), (5, False), (5, True)])
def test_it_loads_after_the_whole_sheet_was_sorted(column, reverse):
    table = saved()
    rows = [(row + [""] * 10)[:10] for row in csv.reader(PATH.read_text().splitlines())]
    rows.sort(key=lambda row: (not row[column], row[column]), reverse=reverse)
    PATH.write_text("\n".join(map(",".join, rows)))
    assert_loads_as(table)


def test_the_plain_games_table_has_only_the_hand_and_the_up_card():
    assert_loads_as(saved(features="total", double=False))
    assert "\nhand,up_card,stand_value,hit_value,stand_visits,hit_visits\n" in PATH.read_text()


def test_whole_numbers_may_be_written_with_a_point():
    table = saved()
    PATH.write_text(re.sub(r"(?<=,)(-?\d+)(?=[,\n])", r"\1.0", PATH.read_text()))
    assert_loads_as(table)


def test_a_name_stays_text():
    saved(opponents=("=1+1\n@x",))
    cells = [cell for row in csv.reader(PATH.read_text().splitlines(True)) for cell in row]
    assert not any(cell.startswith(("=", "@")) for cell in cells)


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ("version=2", "version=9", "Upgrade"),
        ("gamma=1.0", "gamma=high", "gamma cannot be 'high'"),
        ("hit_visits", "hits", r"line \d+: the column hit_visits is missing"),
        (r"\nhard", "\nfirm", r"line \d+: there is no state with hand 'firm"),
        (r"(\nhard.*)", r"\1\1", r"this state is on line \d+ too"),
        (r"(\nhard.*)\.", r"\1,", "decimal commas"),
        (r"(\nhard.*)1\.", r"\g<1>1", "decimal point lost"),
        (r"(\nhard.*),\d+\n", r"\1,1.000\n", "plain whole number"),
    ],
)
def test_what_is_wrong_is_named_with_its_line(pattern, replacement, cause):
    saved()
    PATH.write_text(re.sub(pattern, replacement, PATH.read_text(), count=1))
    with pytest.raises(FileError, match=f"q.csv.*{cause}"):
        load_learned(PATH)


def test_lost_rows_are_refused_until_the_count_is_changed_as_the_message_says():
    states = len(saved().rows)
    PATH.write_text("\n".join(PATH.read_text().splitlines()[:-3]))
    with pytest.raises(FileError, match=f"change states={states} .* to states={states - 3}"):
        load_learned(PATH)
    PATH.write_text(PATH.read_text().replace(f"states={states}", f"states={states - 3}"))
    assert len(load_learned(PATH).rows) == states - 3


@given(st.integers(0, 1800), st.integers(0, 9), st.text('",;\n =9e²-', max_size=5))
def test_a_damaged_table_loads_or_gets_our_own_error(at, length, junk):
    try:
        table = learner_in_text(PATH, SAMPLE[:at] + junk + SAMPLE[at + length :])
    except FileError as error:
        assert "q.csv" in str(error)  # noqa: PT017
    else:
        assert table is None or table.episodes >= 0
