import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from onesuit import FileError, OnesuitWarning, Rules
from onesuit.blackjack.rules import HABITS
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.history import History
from onesuit.live.parsing import MAX_BYTES, parse_game
from onesuit.live.storage.game_format import Stored, load_game, text_of
from onesuit.transcript.tokens import parse
from tests.support.helpers import DATA, EVERY_RULE, simulated

AGENTS = st.text(min_size=1, max_size=20).map("./{}".format)  # A bare word would lose its case.
PATH = Path("game.txt")


def text_for(setup, keys, **stored):
    return text_of(Stored(History(Game(setup, tuple(keys))), **stored))


TEXT = text_for(Setup(rules=Rules(seats=2), seat=2), parse("2 T 9 3 T 4 T s s T 5 6"))


@given(st.sampled_from(EVERY_RULE), st.integers(0, 99), AGENTS)
def test_a_saved_game_round_trips(rules, seed, agent):
    keys = simulated(rules, seed, rounds=3)[0]._log.tokens
    setup = Setup(rules=rules, agent=agent, known=HABITS)
    game = parse_game(PATH, text_for(setup, keys, revision=7))
    assert (game.setup, game.tokens, game.header["revision"]) == (setup, keys, "7")


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "  \n\n  "),
        lambda text: text.upper(),
        lambda text: text.replace(" ", ";"),
        lambda text: text.replace("=", " = "),
        lambda text: "My graded game\n\n" + text,
        lambda text: text.partition("\n")[2],
        lambda text: "My graded game\n" + text.partition("\n")[2],
        lambda text: text.replace("seats=2", "seats=2 (Bob and me)"),
        lambda text: re.sub(r"#.*", r'"\g<0>",,', text),
    ],
)
def test_a_game_as_people_save_it(resave):
    PATH.write_bytes(resave(TEXT).encode())
    setup, dealers = load_game(PATH, Rules())
    log = dealers[0].log
    assert (setup.rules, setup.seat, log.state.scores[:2]) == (Rules(seats=2), 2, (0, 1))


@pytest.mark.parametrize("line", range(5))
@pytest.mark.parametrize(
    "note", ["Anna deals", "seat=1 is Bob", "seats=3 suits=4 last week", "dealer=Anna", "onesuit!"]
)
def test_a_comment_in_or_around_the_header_is_kept_as_a_note(line, note):
    lines = TEXT.splitlines()
    game = parse_game(PATH, "\n".join([*lines[:line], f"# {note}", *lines[line:]]))
    assert (game.setup, game.notes) == (parse_game(PATH, TEXT).setup, (note,))


def test_a_note_that_looks_like_a_setting_never_becomes_one():
    game = parse_game(PATH, TEXT.replace("revision=0", "revision=0 # mine") + "# seat=1")
    assert game.notes == ("mine", "seat=1")
    assert parse_game(PATH, text_for(game.setup, [], notes=game.notes)).setup == game.setup


def test_rules_in_a_bare_transcript_are_not_ignored_in_silence():
    with pytest.warns(OnesuitWarning, match="line 1: a comment names rules"):
        assert parse_game(PATH, "# seats=2\n2 T 9").setup is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace("version=4", "version=5"), "Upgrade"),
        (TEXT.replace("seats=2 ", ""), "seats= is missing"),
        (TEXT.replace("seats=2", "seats=2 seats=3"), "twice"),
        (TEXT.replace("5 6", "5 x"), "line 6: 'x'"),
        (TEXT.replace("5 6", "5 5"), "line 6: 5 is refused"),
        (TEXT.split("\n", 2)[2], "seats= is missing"),
        ("7 8\n" + TEXT, "line 1: these tokens stand above"),
        (" " * (MAX_BYTES + 1), "too large"),
        ("2\0 \x003\0", "not UTF-8"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_with_its_line_and_cause(text, cause):
    PATH.write_text(text)
    with pytest.raises(FileError, match=f"game.txt.*{cause}"):
        load_game(PATH, Rules())


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_game_that_is_cut_inside_its_header_is_refused(version):
    text = (DATA / "formats" / f"game-{version}.txt").read_text()
    header = re.match(r"(#.*\n)+", text)[0]
    for length in range(len(header)):
        with pytest.raises(FileError):
            parse_game(PATH, text[:length])


def test_a_guess_is_never_stored_and_a_habit_that_is_written_in_is_stated():
    assert "shortfall=unknown" in TEXT
    setup = parse_game(PATH, TEXT.replace("shortfall=unknown", "shortfall=new-deck")).setup
    assert setup.known == ("shortfall",)


@given(st.integers(0, len(TEXT)), st.integers(0, 9), st.text(max_size=6))
def test_a_damaged_file_opens_or_gets_our_own_error(at, length, junk):
    try:
        game = parse_game(PATH, TEXT[:at] + junk + TEXT[at + length :])
    except FileError as error:
        assert "game.txt" in str(error)  # noqa: PT017
    else:
        assert len(game.tokens) == len(game.lines)
