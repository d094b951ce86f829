import re

import pytest

from onesuit.agents.own.agent import CustomAgent
from onesuit.blackjack.charts import CHARTS
from onesuit.blackjack.observation import by_chart
from onesuit.explain import report, results
from onesuit.explain.charting import chart_of
from onesuit.explain.results import survey
from tests.support.quizzed import SEATING, SMALL_SAMPLES, agent_for

pytestmark = pytest.mark.filterwarnings("ignore::onesuit.OnesuitWarning")


@pytest.mark.parametrize(
    ("method", "says", "never", "images"),
    [
        ("exact", "None in", "ε", 2),
        ("basic", "cells seen on both sides of 0, 0 differ", "Learning", 2),
        ("sarsa", "(+1 for 2 3 4 5 6; -1 for A T)", "off-policy", 2),
        ("linear", "The count that it found", "α / n^decay", 3),
        ("dqn", "replay buffer", "alpha-decay", 3),
    ],
)
def test_a_report_is_self_contained_and_about_its_own_agent(method, says, never, images):
    page = report.report(agent_for(method), SMALL_SAMPLES, lambda _: None)
    text = re.sub(r'"data:[^"]+"', "", page)
    assert says in text
    assert never not in text
    assert ("never differed" if method == "basic" else "with the hole card unknown") in text
    assert page.count('src="data:image/png') == page.count("src=") == images


def test_a_name_stays_text_in_a_report():
    page = report.report(
        CustomAgent("<script>", lambda seen: "stand"), SMALL_SAMPLES, lambda _: None
    )
    assert "&lt;script&gt;" in page
    assert "<script>" not in page


def test_the_textbook_is_measured_over_as_many_games_as_exact():
    plain, fast = (results.measure_named(name, SMALL_SAMPLES) for name in ("textbook", "exact"))
    assert (plain.agent, plain.games) == ("textbook", fast.games)


def test_flattening_an_agent_that_follows_a_chart_finds_that_chart():
    follower = CustomAgent("follower", lambda seen: by_chart(seen))
    assert chart_of(follower, SEATING, survey(follower, SEATING, 100)) == CHARTS["basic"]
