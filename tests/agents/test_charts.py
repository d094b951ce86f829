import csv
import random
import re
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onesuit import FileError, OnesuitWarning, Rules
from onesuit.agents.charts.file import chart_as_csv, read_chart
from onesuit.agents.charts.notation import label_named, mark_named, up_cards_named
from onesuit.agents.loading import load_agent
from onesuit.blackjack.charts import CHARTS, mark
from onesuit.blackjack.hands import SOFT, hand_name
from tests.support.helpers import DATA

PLAIN = (DATA / "charts" / "plain.csv").read_text()
SECTIONS = (DATA / "charts" / "title-and-sections.csv").read_text("utf-8-sig")
WORDS = {"H": "Hit", "S": " stand ", "D": "DOUBLE", "Ds": "double, else stand"}
TRIMMED = (DATA / "charts" / "trimmed-with-surrender.csv").read_text()
HEADER, *ROWS = csv.reader(PLAIN.splitlines())
CELLS = [
    (*row[0].split(), up, action)
    for row in ROWS
    for up, action in zip(HEADER[1:], row[1:], strict=True)
]

pytestmark = pytest.mark.filterwarnings("ignore:.*skipped")


def rows(*labels, action):
    return "".join(label + f",{action}" * 10 + "\n" for label in labels)


def as_cards(kind, total):
    return total if kind == "hard" else "A," + ("A" if total == "12" else str(int(total) - 11))


def listed(row_of, header=""):
    return header + "".join(row_of(*cell) + "\n" for cell in CELLS)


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
        "H,Hit\nP,Split\n" + PLAIN.replace("hard ", ""),
        PLAIN.replace("hard ", "").replace("\n", ",17,Split\n").replace("17,Split", "Key", 1),
        PLAIN.replace("hard ", "").replace("S\n", "S,a note\n"),
        PLAIN + "6,decks\nDealer stands on soft 17,no,peek,at,all\n",
        PLAIN + "Late surrender\n16,,,,,,,,SUR,SUR,SUR\n15,,,,,,,,,SUR,\n",
        re.sub(r"(hard|soft) (\d+)", r"\2 (\1)", PLAIN),
        PLAIN.replace(",".join(HEADER), ",dealer_".join(HEADER)),
        PLAIN.replace(",A\n", ",A,,Packs,6\n") + "Count +1,2,3,4,5,6,7\n",
        TRIMMED + rows("22", "23", action="S"),
        TRIMMED + rows("AA", action="S"),
        "Decks,6\nSplits,up to 4 hands\n" + TRIMMED,
        PLAIN + "Surrender\n16,-,-,-,-,-,-,-,R,R,R\n",
        PLAIN.replace("soft 12", "Soft totals: an ace is 11\n12").replace("soft ", ""),
        PLAIN.replace(",".join(HEADER), ",Dealer shows ".join(HEADER)),
        re.sub(r"([^,\n]+)", r"'\1'", PLAIN),
        re.sub(r"soft (\d+)", lambda total: f"{int(total[1]) - 10}/{total[1]}", PLAIN),
        TRIMMED.replace("\n8,", "\nunder 9,").replace("\n17,", "\nover 16,"),
        re.sub(r"hard (\d+)", r"\1,0", re.sub(r"soft (\d+)", r"\1,1", PLAIN)).replace(
            "hand", "total,usable_ace"
        ),
        PLAIN.replace("hard ", "H,").replace("soft ", "S,").replace("hand", "type,total"),
        "\n".join(
            f"{at or ''},{line}"
            for at, line in enumerate(
                (TRIMMED.partition("P8")[0] + rows("P5", action="D")).split("\n")
            )
        ),
    ],
    ids=[
        "spaces",
        "no corner cell",
        "unquoted A,2",
        "title",
        "index column",
        "legend",
        "trailing commas",
        "legend above",
        "legend on the right",
        "notes on some rows",
        "notes below",
        "a table of surrenders",
        "kind in brackets",
        "prefixed up-cards",
        "numbers in notes",
        "rows for busts",
        "S for split",
        "rules above",
        "dashes among surrenders",
        "a heading with a remark",
        "worded up-cards",
        "single quotes",
        "both totals",
        "worded edges",
        "a column of flags",
        "a column of kinds",
        "an index beside an unknown label",
    ],
)
def test_charts_as_people_type_them(text):
    assert read(text) == CHARTS["basic"]


@pytest.mark.parametrize(
    "pairs",
    [
        rows("P2", "p_8", "8x2", "8-8", "D16", "11,11", "11-11", "AA", "88P", action="P"),
        rows("P10", "10,10P", "TT", "20D", "pair:T", action="S"),
        rows("8,8", "9,9", action="?"),
        rows("10,10", action="S") + rows("J,J", action="H"),
        rows("2", "3", action="P") + rows("5", action="D") + rows("10", action="S"),
        rows("A", action="Y") + rows("10", "9", action="S"),
        rows("16", action="P") + rows("10", action="D") + rows("8", action="S"),
        "Pairs\n" + rows("10", action="D") + rows("4", action="S"),
    ],
    ids=range(8),
)
def test_pairs_are_skipped_however_they_are_spelled(pairs):
    with pytest.warns(OnesuitWarning, match="skipped"):
        assert read(TRIMMED.partition("P8")[0] + pairs) == CHARTS["basic"]


def test_what_was_skipped_is_said(recwarn):
    read(PLAIN)
    read(TRIMMED)
    assert [str(warning.message) for warning in recwarn] == [
        "chart.csv: skipped the pairs (this game has no split), "
        "line 22 ('six packs, late surrender')."
    ]


def test_a_pair_fills_in_for_a_total_that_has_no_row():
    assert mark(read(TRIMMED + rows("A,A", action="D")), SOFT + 12, 6) == "D"


@pytest.mark.parametrize(
    "text",
    [
        listed(lambda kind, total, up, action: f"{kind} {total},{up},{action}", "hand,up,play\n"),
        listed(lambda kind, total, up, action: f"{kind[0].upper()}{total} {up} {action}"),
        listed(lambda kind, total, up, action: f"{action}\t{total}\t{kind}\t{up}"),
        listed(lambda kind, total, up, action: f"{as_cards(kind, total)},{up},{action}"),
        listed(lambda kind, total, up, action: f"{up},{as_cards(kind, total)},{action}"),
        listed(
            lambda kind, total, up, action: f"7,{total},{up},{kind == 'soft'},{action},0.25",
            "Mine\n,player_sum,dealer_card,usable_ace,action,ev\n",
        ),
        listed(
            lambda kind, total, up, action: f"{total},{int(kind == 'soft')},0,{up},{action}",
            "total,is_soft,is_pair,dealer,best_move\n10,0,1,2,S\n16,0,1,2,P\n",
        ),
        listed(
            lambda kind, total, up, action: f"{kind[0]};{total};{up};{action}",
            "Type;Total;Dealer's card;Decision\nP;8;2;P\n",
        ),
        listed(
            lambda kind, total, up, action: f"{total},{up},{kind == 'hard'},{action}",
            "Player Hand,Dealer's Up Card,Is Hard,Recommended Action\n",
        ),
        listed(
            lambda kind, total, up, action: f"{kind} {total},{up},{action[0]},{action[1:] or 'h'}",
            "hand,dealer,action,fallback\n",
        ),
    ],
    ids=range(10),
)
def test_one_cell_to_a_row(text):
    assert read(text) == CHARTS["basic"]


@pytest.mark.parametrize(
    ("texts", "meaning"),
    [
        (["Hit me", "always hit", "R/H", "Surrender if allowed, otherwise hit", "H*"], "H"),
        (["Stay", "Action.STAND", "Rs", "surrender/stand"], "S"),
        (["Double down", "DOUBLE_OR_HIT", "Double if possible, hit if not", "DDH"], "D"),
        (["DoubleOrStand", "double (else stand)", "dS", "D/S"], "Ds"),
        (["Split if double after split is allowed, otherwise hit", "Y/N", "Rp"], "P"),
        (["hit or stand", "do not hit", "no double", "standard", "1", "X"], None),
    ],
)
def test_actions_may_be_phrases(texts, meaning):
    assert {text: mark_named(text) for text in texts} == dict.fromkeys(texts, meaning)


@pytest.mark.parametrize(
    ("texts", "cards"),
    [
        (["2–6", "2 to 6", "2 - 6", "2,3,4,5,6", "Dealer shows 2-4 or 5/6"], (2, 3, 4, 5, 6)),
        (["7–10, A", "7-A", "7-11", "7+", "7 through Ace", "7-K & A"], (1, 7, 8, 9, 10)),
        (["Any", "all", "any card", "2-A", "A-K", "1-10"], tuple(range(1, 11))),
        (["10-K", "10/J/Q/K", "10-J-Q-K", "T (10)"], (10,)),
        (["6-2", "2-12", "7-", "weak", "2, or so", ""], ()),
    ],
)
def test_ranges_of_up_cards(texts, cards):
    assert {text: up_cards_named(text) for text in texts} == dict.fromkeys(texts, cards)


def test_a_list_of_ranges_is_read_with_any_separator_and_nothing_skipped(recwarn):
    markdown = (DATA / "charts" / "ranges-of-up-cards.md").read_text("utf-8")
    plain = re.sub(r"(?m)^\| | \|$", "", markdown).replace("Double, else", "Double else")
    spelled_out = markdown.replace("2–4, 7–10", "2, 3, 4, 7, 8, 9, 10")
    for text in (markdown, spelled_out, plain.replace(" | ", ";"), plain.replace(" | ", "\t")):
        assert read(text) == CHARTS["basic"]
    recwarn.clear()
    read(markdown)
    assert not recwarn


def test_a_grid_or_an_unquoted_list_may_have_ranges():
    grid = "hand,2-6,7-A\n4-11,H,H\n12-16,S,H\n17+,S,S\nsoft 12-17,H,H\nA,7,S,H\nsoft 19+,S,S"
    rows = "4-11,Any,H\n12-16,2-6,S\n12-16,7-9,10,A,H\n17+,Any,S\nsoft 12-17,Any,H\n"
    rows += "A,7,2-6,S\nsoft 18,7+,H\nsoft 19+,all,S"
    chart = read(grid)
    assert [mark(chart, SOFT + 18, up) for up in (2, 6, 7, 10, 1)] == [*"SSHHH"]
    assert read("hand,dealer,action\n" + rows) == read(rows) == chart


def test_200_lines_may_stand_above_the_header():
    assert read("a note\n" * 200 + PLAIN) == CHARTS["basic"]
    with pytest.raises(FileError, match="first 201 lines"):
        read("a note\n" * 201 + PLAIN)


def test_a_bare_surrender_hits_below_17_and_stands_from_there():
    chart = read(TRIMMED.replace("17,S", "17,Surrender").replace("16,S", "16,R"))
    assert (mark(chart, 16, 2), mark(chart, 17, 2)) == ("H", "S")


def test_a_double_on_the_edge_is_not_carried_outwards():
    chart = read(TRIMMED.replace("\n8,H", "\n8,D").replace('8",S', '8",Ds'))
    assert [mark(chart, hand, 2) for hand in (7, 8, SOFT + 19, SOFT + 20)] == ["H", "D", "Ds", "S"]


def test_a_huge_file_is_refused_without_being_parsed():
    Path("huge.csv").write_text("1," * 5_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(FileError, match="too large for a chart"):
            load_agent("huge.csv", Rules())
        assert tracemalloc.get_traced_memory()[1] < 4 * Path("huge.csv").stat().st_size
    finally:
        tracemalloc.stop()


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
        ("13S", None, ["soft 13"]),
        ("13A", None, ["soft 13"]),
        ("13-soft", None, ["soft 13"]),
        ("soft_13", None, ["soft 13"]),
        ("13h", "soft", ["hard 13"]),
        ("Soft 18 (A,7)", None, ["soft 18"]),
        ("('A', 7)", None, ["soft 18"]),
        ("11,7", None, ["soft 18"]),
        ("A,2-3", None, ["soft 13", "soft 14"]),
        ("A2/A3", None, ["soft 13", "soft 14"]),
        ("soft 13, 14", None, ["soft 13", "soft 14"]),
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
        (re.sub(r"\n8,.*", "", TRIMMED), "no action for hard 5"),
        (re.sub(r"\n17,.*", "", TRIMMED), "no action for hard 17"),
        (TRIMMED.replace("17,S", "17,H"), "no action for hard 18 against 2"),
        (PLAIN.replace("hard 19", "hard 99"), "no action for hard 19"),
        (PLAIN.partition("\n")[2], "no labels for the up-cards"),
        (re.sub(r"(?m)^\w+ \d+", "", PLAIN), "Rows need labels"),
        (PLAIN.replace(",H", ",1").replace(",S", ",0"), "'1' is not an action.*private codes"),
        ("hand,dealer,action\n16,10,1\n", "'1' is not an action.*private codes"),
        (PLAIN.replace("hard ", "").replace("soft ", ""), "Unlabelled blocks need headings"),
        (PLAIN.replace("hard 12,H", "hard 12,H,H"), "line 10: this row has more actions"),
        (PLAIN.replace(",S", ",R"), "surrenders but never stands"),
        (PLAIN.replace(",S", ",P"), "Line 10 is read as being about splitting"),
        ("hand,dealer,action\n5-8,weak,H\n", "Skipped: .*line 2"),
    ],
    ids=range(20),
)
def test_a_missing_or_contradictory_cell_is_named(text, cause):
    with pytest.raises(FileError, match=f"chart.csv.*{cause}"):
        read(text)


@pytest.mark.parametrize("name", CHARTS)
def test_a_written_chart_loads_again(name):
    assert read(chart_as_csv(CHARTS[name])) == CHARTS[name]


@pytest.mark.parametrize(
    "text", [SECTIONS, listed(lambda *cell: ",".join(cell))], ids=["grid", "list"]
)
@given(st.integers(0, len(SECTIONS)), st.integers(0, 30), st.text('",;\n A2sé-', max_size=8))
def test_a_damaged_chart_loads_whole_or_gets_our_own_error(text, at, length, junk):
    try:
        chart = read(text[:at] + junk + text[at + length :])
    except FileError as error:
        assert "chart.csv" in str(error)  # noqa: PT017
    else:
        assert len(chart) == len(CHARTS["basic"])
