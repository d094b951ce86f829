import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import typer

from onesuit import Rules
from onesuit.agents.loading import load_agent, load_learned
from onesuit.blackjack.charts import CHARTS
from onesuit.cli import main
from onesuit.cli.app import app
from onesuit.compiling import cache_folder
from onesuit.progress import run_with_progress
from tests.support.helpers import DATA, HOLE_IS_TEN, ROOT, short_curves, simulated  # noqa: F401

COMMANDS = typer.main.get_command(app).commands


@pytest.fixture
def run(capsys, monkeypatch):
    def run(line, stdin="", code=0):
        monkeypatch.setattr(sys, "argv", ["onesuit", *shlex.split(line)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        assert ended.value.code == code, err
        return json.loads(out) if "--json" in line and code == 0 else out + err

    return run


def test_advise_from_a_transcript_a_file_or_a_position(run):
    Path("bare.txt").write_text(HOLE_IS_TEN)
    advice = run(f'advise "{HOLE_IS_TEN}" --json')
    assert advice == run("advise --file bare.txt --json")
    assert (advice["action"], advice["exact"], advice["hole"]) == ("stand", True, {"T": 1})
    assert run('advise --hand "T 4 2" --up 9 --suits 4 --json')["ev"].keys() == {"stand", "hit"}
    assert "because" in run("explain --file bare.txt --agent basic")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("advise", "Give one of"),
        ('advise "2 2"', "No 2 is left"),
        ("advise 2 --seats 9", "seats must be"),
        ("advise --hand T", "both --hand and --up"),
        ("advise --file missing.txt", "Cannot read missing.txt"),
        ("advise --file .", "Cannot read"),
        ("evaluate --agent nobody", "no agent or file"),
        ("evaluate --agent basic --seat 4 --seats 2", "seat must be"),
        ("evaluate --agent basic --games 0", "games must be"),
        ("evaluate --agent basic --seed -1", "seed must be"),
        ("train --features composition --suits 4", "true-count"),
        ("train --episodes -1", "episodes must be"),
        ("train --out .", "it is a folder"),
        ("train --out q.png --curve q.png", "would overwrite"),
        ("table --resume", "no saved game"),
        ("table --resume --file typo.txt", "no typo.txt to resume"),
        ("table --agent nobody", "no agent or file"),
        ("tournament --agent basic --agent typo", "no agent or file"),
        ("train --seat none", "or any"),
        ("chart --out x.doc", ".csv or .html"),
        ("tune --storage nonsense", "storage"),
        ("serve --address 127.0.0.1", "is for --lan"),
    ],
)
def test_bad_input_exits_2_with_a_plain_message(run, line, cause):
    assert cause in run(line, code=2)


def test_a_piped_game_is_saved_and_can_be_resumed_and_reviewed(run):
    table, _ = simulated(Rules(seats=2))
    first, rest = table.transcript.split("\n", 1)
    run("table --seats 2 --seat 2", first)
    assert "Final scores" in run("table --resume", rest)
    review = run("review --json --out scores.png")
    assert (review["rounds"], review["scores"], review["seat"]) == (20, table.scores, 2)
    assert Path("scores.png").read_bytes().startswith(b"\x89PNG")


def test_a_pipe_gets_advice_or_the_line_that_is_wrong(run):
    assert "STAND" in run("table --seat 5", HOLE_IS_TEN)
    assert "Line 2: No 2 is left" in run("table", "2 3\n4 2 5", code=2)
    assert "Seat 4, first card" in run("table --resume", "4")
    saved = (DATA / "formats" / "game-1.txt").read_text()
    assert "Open it with --file" in run("table", saved, code=2)


def test_a_pipe_says_when_advice_rests_on_a_guess(run):
    keys = "T 5 6 9 A 8 7 2 K J Q s 3 7 s"
    guessed = run("table --seat 3", keys)
    assert ("rests on a guess" in guessed, "Exact" in guessed) == (True, False)
    stated = run("table --seat 3 --reshuffle fresh", keys)
    assert ("rests on a guess" in stated, "Exact" in stated) == (False, True)


def test_a_saved_game_cannot_choose_code_to_run(run):
    text = (DATA / "formats" / "game-1.txt").read_text()
    Path("game.txt").write_text(text.replace("agent=exact", "agent=os:abort"))
    assert "Add --agent os:abort" in run("table --file game.txt", code=2)


def test_evaluate_and_tournament(run):
    line = "evaluate --agent basic --agent exact --seat 2 --opponents dealer --games 300 --json"
    (basic, exact), again = run(line)["results"], run(f"{line} --threads 1")["results"]
    assert exact["ev_per_round"] == again[1]["ev_per_round"] > basic["ev_per_round"]
    assert {"agent", "ci95", "top_band", "expected_grade", "hands_per_second"} <= basic.keys()
    ranking = run("tournament --agent random --agent basic --games 200 --json")["ranking"]
    assert [entry["agent"] for entry in ranking] == ["basic", "random"]


def test_opponents_repeat_and_are_kept_in_files_with_their_case(run):
    def points(opponents):
        line = f"evaluate --seats 3 --seat 3 --agent basic --games 300 --json {opponents}"
        return run(line)["results"][0]["ev_per_round"]

    mixed = "--opponents random --opponents dealer"
    assert points("--opponents dealer") != points(mixed) == points(f"{mixed} --opponents exact")
    assert "2 opponents are named" in run(f"evaluate {mixed}", code=2)
    Path("MyChart.csv").write_bytes((DATA / "charts" / "plain.csv").read_bytes())
    table = "--seats 3 --hole late --opponents MyChart.csv --opponents dealer"
    assert "say which is yours" in run(f"train {table}", code=2)
    run(f"train {table} --seat 1 --episodes 100 --out q.csv")
    run("train --resume q.csv --episodes 100")
    hyper = load_learned(Path("q.csv")).hyperparameters
    assert (hyper.opponents, hyper.rules.hole) == (("MyChart.csv", "dealer"), "late")
    run(f"table {table} --file game.txt", "T 2 A 9 6 T 7")
    assert run("advise --file game.txt --json") == run(f'advise {table} "T 2 A 9 6 T 7" --json')


def test_ctrl_c_stops_between_steps():
    done = []

    def steps():
        for number in range(5):
            if number == 2:
                signal.raise_signal(signal.SIGINT)
            done.append(number)
            yield 1

    assert not run_with_progress("", 5, steps())
    assert done == [0, 1, 2]


def test_train_resume_and_curve(run):
    assert "onesuit evaluate --agent q-learning-hi-lo.csv" in run("train --episodes 2000")
    result = run("train --episodes 3000 --alpha 0.1 --no-double --trace 2 --json --curve c.png")
    assert (result["episodes"], result["out"]) == (3000, "q-learning-hi-lo-2.csv")
    assert len(result["trace"]) == 2
    assert (
        Path("c.csv").read_text().startswith("episodes,ev_per_round,ci95,win_rate,epsilon,regret")
    )
    assert run(f"train --resume {result['out']} --episodes 500 --json")["total_episodes"] == 3500
    hyper = load_learned(Path(result["out"])).hyperparameters
    assert (hyper.alpha, hyper.alpha_decay, hyper.double) == (0.1, 0, False)


def test_train_shows_its_progress_and_can_save_the_untrained_agent(run):
    said = run("train --algorithm linear --seat any --no-double --episodes 50")
    assert re.search(r"episode +0: ε 1.00, wins \d\d.\d%, -0.\d+ ± ", said)
    assert "evaluate --agent linear.csv --seat any --no-double" in said
    assert run("train --episodes 0 --out none.csv --json")["episodes"] == 0
    line = "evaluate --agent none.csv --agent random --no-double --games 50 --json"
    assert [result["doubles"] for result in run(line)["results"]] == [0, 0]


def test_train_learns_for_any_seat_says_its_schedule_and_keeps_the_curve_apart(run):
    said = run("train --episodes 1000 --epsilon-decay 0.995 --out x.csv --curve x.png")
    assert "straight line from 1 to 0.1 by episode 995" in said
    assert load_learned(Path("x.csv")).hyperparameters.seat == "any"
    assert Path("x-curve.csv").read_text().startswith("episodes,ev_per_round")


def test_play_and_the_quiz_use_a_learners_own_table_and_seat(run):
    run("train --seats 2 --seat 1 --episodes 10 --out q.csv")
    for line in ("play --agent q.csv --rounds 1", "play --watch --agent q.csv --rounds 1"):
        assert "Warning" not in run(line, "s\ns\n")
    assert "trained in seat 1" in run("play --agent q.csv --seat 1 --rounds 1", "s\ns\n")
    assert "Warning" not in run("quiz --agent q.csv", "")


def test_training_destroys_no_file(run):
    for name in ("game.txt", "keep.csv", "keep.png"):
        Path(name).write_text(name)
    assert "kept as game-earlier.txt" in run("train --episodes 9 --out game.txt --curve keep.png")
    for name in ("game.txt", "keep.png"):
        assert Path(name.replace(".", "-earlier.")).read_text() == name
    assert Path("keep.csv").read_text() == "keep.csv"
    assert Path("keep-curve.csv").read_text().startswith("episodes,ev_per_round")
    run("train --episodes 9 --out game.txt")  # The same again needs no copy.
    assert not Path("game-earlier-2.txt").exists()


def test_a_run_is_kept_when_another_program_holds_its_file(run, monkeypatch):
    run("train --episodes 100 --out q.csv")
    replace = Path.replace

    def refusing(draft, target):
        if Path(target).name == "q.csv":
            raise PermissionError(13, "Access denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr("time.sleep", lambda _: None)
    assert "Saved q-2.csv instead" in run("train --resume q.csv --episodes 50")
    assert [load_learned(Path(name)).episodes for name in ("q.csv", "q-2.csv")] == [100, 150]


def test_two_processes_share_a_study_which_ends_in_a_command_that_runs(run):
    words = "tune --trials 2 --episodes 3000 --games 50 --seats 2 --json"
    command = [sys.executable, "-m", "onesuit", *words.split()]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [process.wait(200) for process in processes] == [0, 0]
    result = run(words)
    assert result["trials"] == 6
    run(result["command"].removeprefix("onesuit") + " --out best.csv")
    assert load_learned(Path("best.csv")).hyperparameters.rules.seats == 2


def test_a_chart_is_printed_priced_and_saved(run):
    assert "exact counting" in run("chart --agent basic --seats 1 --out sheet.csv")
    assert load_agent("sheet.csv", Rules()).chart == CHARTS["basic"]


def test_play_and_the_quiz_take_a_pipe(run):
    assert "After round 2" in run("play --rounds 2 --seed 1", "s s")
    assert "2 right, 1 missed" in run("quiz --agent exact --seed 1", "mine\ny\nmine\ny\nx\n99\n")


def test_in_the_plain_game_nobody_doubles(run):
    line = "play --watch --agent random --rounds 3 --seed 1"
    assert " x2 " in run(line)
    assert " x2 " not in run(f"{line} --no-double")
    assert "You may stand or hit" in run("play --no-double --seed 1", "d", code=2)


def test_the_doctor_passes_unless_games_cannot_be_saved(run, monkeypatch):
    assert f"kept in {cache_folder()}" in (printed := run("doctor"))
    assert "Ready for the table" in printed
    monkeypatch.setenv("ONESUIT_HOME", str(ROOT / "LICENSE"))
    assert "FAILED: NOT SAVED" in run("doctor", code=1)


def test_every_help_has_an_example_and_shared_options_read_the_same():
    meanings = {}
    for name, command in COMMANDS.items():
        assert f"Example: onesuit {name}" in command.help
        for option in command.params:
            meanings.setdefault(option.opts[0], set()).add(option.help)
    for flag in ("--seat", "--seats", "--opponents", "--rounds", "--games", "--json", "--file"):
        assert len(meanings[flag]) == 1, flag


def test_the_table_starts_without_numba_or_numpy():
    modules = "onesuit.cli, onesuit.terminal.table_page"
    script = f"import sys, {modules}; print({{'numba', 'numpy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_an_old_console_gets_no_traceback():
    command = [sys.executable, "-m", "onesuit", "explain", "--hand", "T 6", "--up", "9"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_command_loads_no_large_library_before_it_runs():
    code = "import sys, onesuit.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "typer" in loaded
    assert not {"prompt_toolkit", "fastapi", "numpy", "numba", "matplotlib"} & set(loaded)
