import csv
import random
from pathlib import Path

import pytest
from helpers import DATA
from hypothesis import given
from hypothesis import strategies as st

from onesuit import FileError, Rules
from onesuit.agents.chart_file import chart_as_csv, read_chart
from onesuit.agents.chart_notation import label_named
from onesuit.agents.loading import load_agent
from onesuit.game.charts import CHARTS
from onesuit.game.hands import hand_name

PLAIN = (DATA / "charts" / "plain.csv").read_text()
SECTIONS = (DATA / "charts" / "title-and-sections.csv").read_text("utf-8-sig")
WORDS = {"H": "Hit", "S": " stand ", "D": "DOUBLE", "Ds": "double, else stand"}


def read(text):
    return read_chart(Path("chart.csv"), text)


@pytest.mark.parametrize("path", sorted((DATA / "charts").iterdir()), ids=lambda path: path.name)
def test_the_reference_charts_play_as_basic_does(path):
    assert load_agent(path, Rules()).chart == CHARTS["basic"]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("seed", range(3))
def test_any_order_separator_case_and_wording(separator, seed):
    header, *rows = csv.reader(PLAIN.splitlines())
    rng, order = random.Random(seed), list(range(len(header)))
    rng.shuffle(rows)
    rng.shuffle(order)
    with Path("chart.csv").open("w", newline="", encoding="utf-8-sig") as file:
        cells = [[WORDS.get(row[at], row[at].upper()) for at in order] for row in [header, *rows]]
        csv.writer(file, delimiter=separator).writerows([["Stratégie, 2026"], [], *cells, []])
    assert load_agent("chart.csv", Rules()).chart == CHARTS["basic"]


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(",", "   "),
        PLAIN.replace("hand,", "", 1),
        SECTIONS.replace('"', ""),
        "Basic strategy (no splitting), dealer stands on soft seventeen\n" + PLAIN,
        "\n".join(f"{at or ''},{line}" for at, line in enumerate(PLAIN.splitlines())),
        PLAIN + "H = hit, S = stand\n",
        PLAIN.replace("\n", ",,\n"),
    ],
    ids=[
        "spaces",
        "no corner cell",
        "unquoted A,2",
        "title",
        "index column",
        "legend",
        "trailing commas",
    ],
)
def test_charts_as_people_type_them(text):
    assert read(text) == CHARTS["basic"]


def test_a_chart_may_have_its_hands_across_the_top():
    turned = zip(*csv.reader(PLAIN.splitlines()), strict=True)
    assert read("\n".join(",".join(row) for row in turned)) == CHARTS["basic"]


@pytest.mark.parametrize(
    ("label", "section", "hands"),
    [
        ("5-7", None, ["hard 5", "hard 6", "hard 7"]),
        ("20+", "soft", ["soft 20", "soft 21"]),
        ("H12", None, ["hard 12"]),
        ("s17", None, ["soft 17"]),
        ("Ace-7", None, ["soft 18"]),
        ("A2-A3", None, ["soft 13", "soft 14"]),
        ("A,9+", None, ["soft 20", "soft 21"]),
        ("8-8", None, ["hard 16"]),
        ("≤5", None, ["hard 4", "hard 5"]),
    ],
)
def test_row_labels(label, section, hands):
    assert list(map(hand_name, label_named(label, section).hands)) == hands


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PLAIN.replace("hard 16,S", "hard 16,"), "line 14: hard 16 against 2: empty"),
        (PLAIN.replace("hard 16,S", "hard 16,X"), "hard 16 against 2: 'X'"),
        (PLAIN + "16" + ",H" * 10, "hard 16 against 2 is H here, but S on line 14"),
        (PLAIN.replace("soft 15", "soft 99"), "no action for soft 15"),
        (PLAIN.replace("soft 15", "Feb-02"), "'Feb-02' is not a hand"),
        (PLAIN.replace(",A", ",B", 1), "no column for the up-card A"),
        ("hello", "neither a chart nor a Q-table"),
    ],
    ids=range(7),
)
def test_a_missing_or_contradictory_cell_is_named(text, cause):
    with pytest.raises(FileError, match=f"chart.csv.*{cause}"):
        read(text)


@pytest.mark.parametrize("name", CHARTS)
def test_a_written_chart_loads_again(name):
    assert read(chart_as_csv(CHARTS[name])) == CHARTS[name]


@given(st.integers(0, len(SECTIONS)), st.integers(0, 30), st.text('",;\n A2sé-', max_size=8))
def test_a_damaged_chart_loads_whole_or_gets_our_own_error(at, length, junk):
    try:
        chart = read(SECTIONS[:at] + junk + SECTIONS[at + length :])
    except FileError as error:
        assert "chart.csv" in str(error)  # noqa: PT017
    else:
        assert len(chart) == len(CHARTS["basic"])
