"""A sample of each stored format opens. Add to them; never change or remove one."""

import json
import shutil
from pathlib import Path

import pytest

import onesuit
from onesuit.agents.loading import load_agent, load_learned
from onesuit.agents.own.trust import _remembered
from onesuit.blackjack.charts import CHARTS
from onesuit.explain.quiz import _recall_missed
from onesuit.live.commands import Step
from onesuit.live.game.setup import Setup
from onesuit.live.practice.play import Practice, PracticeRecord
from onesuit.live.practice.rehearsal import Rehearsal
from onesuit.live.storage.catalogue import read_record
from onesuit.live.storage.saved_game import SavedGame
from onesuit.transcript.tokens import spelled
from tests.support.card_dealer import loose_game
from tests.support.helpers import DATA

FORMATS = DATA / "formats"


def opened(name):
    return SavedGame.open(Path(shutil.copyfile(FORMATS / name, name)), Setup())


def test_a_version_1_game_opens():
    game = opened("game-1.txt").game
    assert (game.setup.seat, game.setup.agent, game.setup.rules.suits) == (2, "exact", 4)
    assert (game.state.scores[:2], game.state.rounds_played) == ((3, 2), 7)
    assert not game.waiting


def test_a_version_2_game_opens():
    game = opened("game-2.txt").game
    assert game.setup.rules == onesuit.Rules(seats=3, hole="late", shortfall="finished")
    assert game.setup.known == ("shortfall",)
    assert game.setup.opponents == ("dealer", "basic", "basic")
    assert (game.state.scores[:3], spelled(game.waiting)) == ((-1, -1, -1), "s")


def test_a_version_3_game_opens_with_its_past():
    saved = opened("game-3.txt")
    assert (spelled(saved.game.waiting), saved.game.cursor) == ("4", (2, 1, 0))
    history = saved.stored.history
    for _ in range(4):
        history = history.after(Step("undo"), None)
    assert spelled(history.game.keys) == "2 3 4 5 T 9 6 7 8 T T s s A s refill=finished s s T"
    assert history.after(Step("undo"), None).said.startswith("Undo: Took back 10")


def test_a_version_3_game_drops_its_guess():
    assert opened("game-3.txt").game.setup.known == ()
    keys = " ".join(loose_game(onesuit.Rules(), seed=1, rounds=8))
    header = (FORMATS / "game-3.txt").read_text().split("# cursor")[0]
    text = header.replace("=discards", "=fresh").replace("=finished", "=new-deck")
    Path("old.txt").write_text(f"{text}# revision=1\n{keys}\n")
    assert SavedGame.open(Path("old.txt"), Setup()).game.setup.rules == onesuit.Rules()


def test_a_version_4_game_opens_with_its_past():
    history = opened("game-4.txt").stored.history
    assert (history.game.setup.known, history.game.log.rules.shortfall) == (
        ("clear_busts",),
        "finished",
    )
    assert (history.game.state.unsettled[:2], spelled(history.game.waiting)) == ((0, 1), "s")
    for _ in range(3):
        history = history.after(Step("undo"), None)
    assert (spelled(history.game.keys)[-9:], history.game.setup.known) == ("shuffle 7", ())


def test_a_version_1_practice_game_and_rehearsal_go_on(tmp_path):
    practice = Practice(read_record(FORMATS / "practice-1.json", PracticeRecord), load_agent)
    assert practice.log.lines() == json.loads((FORMATS / "practice-1-lines.json").read_text())
    for name in ("rehearsal-1.txt", "rehearsal-1.json"):
        shutil.copy(FORMATS / name, tmp_path)
    report = Rehearsal.open(tmp_path / "rehearsal-1.txt").report()
    assert "Slips: 1, of which 1 mended." in report.sections[0].paragraphs[0]


def test_a_version_1_q_table_opens():
    table = load_learned(FORMATS / "q-table-1.csv")
    assert (table.hyperparameters.algorithm, table.hyperparameters.features) == (
        "double-q",
        "composition",
    )
    assert table.episodes == 200
    assert sum(sum(row.visits) for row in table.rows.values()) > table.episodes
    assert table.curve[-1].episodes == 200


def test_a_version_1_network_gives_the_values_that_it_gave():
    seen = onesuit.Table.from_position(onesuit.Rules(), "T 6", "9").observe()
    expected = json.loads((FORMATS / "network-1-values.json").read_text())
    assert load_learned(FORMATS / "network-1.npz").read(seen).values == pytest.approx(
        expected, abs=1e-5
    )


@pytest.mark.parametrize("name", ["q-table-2.csv", "linear-1.csv", "network-2.npz"])
def test_a_learner_for_any_seat_gives_the_values_that_it_gave(name):
    seen = onesuit.Table.from_position(onesuit.Rules(), "T 6", "9").observe()
    agent = load_agent(FORMATS / name)
    expected = json.loads((FORMATS / "any-seat-values.json").read_text())[name]
    assert agent.learned.read(seen).values == pytest.approx(expected, abs=1e-5)
    assert (agent.learned.hyperparameters.seat, len(agent.learned.earlier)) == ("any", 1)


def test_a_version_2_linear_learner_has_rows_for_a_dealer_with_no_hole_card():
    table = onesuit.Table(onesuit.Rules(hole="late"))
    table.enter("T A 3 5 6 4 2 7 8 9 T")  # Seat 1 has hard 12 against a 4, and two tens are left.
    reading = load_agent(FORMATS / "linear-2.csv").learned.read(table.observe())
    # By hand, from the file's row for standing there.
    others = -0.1130 + 8 * 0.0205
    assert reading.values[0] == pytest.approx(-0.0890 - 3 / 13 * others - 27 / 13 * 0.0514)


def test_a_version_1_own_learner_opens_with_the_code_that_trained_it(home):
    code = Path(shutil.copy(FORMATS / "own-learner-1.py.txt", "mine.py")).resolve()
    path = Path(shutil.copy(FORMATS / "own-learner-1.csv", "mine.csv")).resolve()
    home.mkdir()
    names = {"version": 1, "files": {str(path): ["mine.py", str(code)]}}
    (home / "own-features.json").write_text(json.dumps(names))
    learner = load_agent(path).learned
    assert learner.player.values((19, 0, 1, 7, 2)) == [0, 0, -2]
    assert (learner.episodes, learner.constants["ALPHA_DECAY"]) == (12, "0.9")
    code.write_text(code.read_text().replace("GAMMA = 1.0", "GAMMA = 0.5"))
    with pytest.raises(onesuit.AgentError, match=r"mine\.py has been edited"):
        load_agent(path)
    with pytest.warns(onesuit.OnesuitWarning, match="other code"):
        assert load_agent("mine.csv+mine.py").learned.constants["GAMMA"] == "0.5"


def test_a_version_2_own_learner_and_a_version_3_table_play_by_the_code_that_they_hold():
    seen = onesuit.Table.from_position(onesuit.Rules(), "T 6", "9").observe()
    learner = load_agent(FORMATS / "own-learner-2.csv", trust=True).learned
    # By hand: each of its 3 episodes adds 1 to the helper's global, the class's list and the array.
    assert learner.read(seen).values == [3, 3 + 3, -16]
    assert learner.last_step.episode == 3
    table = load_agent(FORMATS / "q-table-3.csv", trust=True).learned
    assert table.state(seen) == "(1)"
    assert sum(table.read(seen).visits) > 0


def test_a_version_1_memory_of_own_features_opens(home):
    home.mkdir()
    shutil.copy(FORMATS / "own-features-1.json", home / "own-features.json")
    assert _remembered() == {"/class/mine.csv": ["my.py:state", "/class/my.py:state"]}


def test_a_version_1_chart_opens():
    assert load_agent(FORMATS / "chart-1.csv", onesuit.Rules()).chart == CHARTS["basic"]


def test_a_version_1_quiz_memory_opens(home):
    home.mkdir()
    shutil.copy(FORMATS / "quiz-1.json", home / "quiz.json")
    assert _recall_missed() == {"markov"}
