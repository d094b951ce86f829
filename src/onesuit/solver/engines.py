"""The two ways to run the one search, as plain Python or compiled, and which of them is used.

Plain Python answers an ordinary position in milliseconds, with nothing to install, load or
compile. Compiled code is far faster, so it can afford a larger budget.
"""

import threading
from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from onesuit.blackjack.cards import RANKS
from onesuit.compiling import (
    allocate,
    blank,
    compiled,
    fill,
    is_compiling,
    is_loaded,
    load_if_cached,
)
from onesuit.solver.dealer_draws import DealerDraws, list_dealer_draws
from onesuit.solver.decide import decide
from onesuit.solver.hash_table import CAPACITY
from onesuit.solver.memo import spent
from onesuit.solver.question import EFFORTS, EXACT, PackedWorld, SearchQuestion
from onesuit.solver.search import Search, SearchAnswer

Engine: TypeAlias = Callable[[SearchQuestion], SearchAnswer]

# Positions in each of `EFFORTS`. Plain Python sums about 50,000 a second, so it gives up early
# where missed cards make many worlds. The last tries have no smaller one to fall back on, so they
# get the largest budget.
_COMPILED_BUDGETS = [CAPACITY] * len(EFFORTS)
_FEW_WORLDS_BUDGETS = [250_000, 50_000, CAPACITY, CAPACITY, CAPACITY, CAPACITY]
_MANY_WORLDS_BUDGETS = [30_000, 15_000, 15_000, 15_000, 30_000, CAPACITY]
_FEW_WORLDS = len(RANKS)  # The hole card alone makes no more.
_PLAIN_STEPS_IN_A_WORLD = 48  # In compiled code it costs next to nothing.
# Loading compiled code takes a second and 130 MB. A night at the table never works this hard.
_WORK_WORTH_LOADING = 300_000

_per_thread = threading.local()
_plain_work = 0  # Positions, since compiled code was last looked for.


def search_now(question: SearchQuestion) -> SearchAnswer:
    """Search in compiled code where that is cached and helps, else in plain. It never compiles."""
    global _plain_work
    if is_loaded(decide):
        return search_compiled(question)
    answer = search_plain(question)
    if answer.effort != EXACT or _plain_work > _WORK_WORTH_LOADING:
        _plain_work = 0
        if load_if_cached(decide, Search):
            return search_compiled(question)
    return answer


def search_plain(question: SearchQuestion) -> SearchAnswer:
    """Search in plain Python."""
    global _plain_work
    search = _plain_search(question, list_dealer_draws(question.house.hit_soft_17))
    decide(search)
    _plain_work += spent(search.work.memo)
    return search.answer


def search_compiled(question: SearchQuestion) -> SearchAnswer:
    """Search in compiled code. Compiling it the first time takes half a minute."""
    search = thread_search()
    fill(search.question, question)
    compiled(decide)(search)
    return search.answer


def thread_search() -> Search:
    """This thread's record for compiled code, which is too large to allocate for each question."""
    if not hasattr(_per_thread, "search"):
        _per_thread.search = _compiled_search() if is_compiling() else _debugging_search()
    search: Search = _per_thread.search
    return search


def _plain_search(question: SearchQuestion, dealer_draws: DealerDraws) -> Search:
    search = blank(Search, question=question, dealer_draws=dealer_draws)
    has_few = question.world_count <= _FEW_WORLDS
    search.work.budgets = _FEW_WORLDS_BUDGETS if has_few else _MANY_WORLDS_BUDGETS
    search.work.steps_in_a_world = _PLAIN_STEPS_IN_A_WORLD
    return search


def _compiled_search() -> Search:
    search = allocate(Search)
    search.dealer_draws = _packed_dealer_draws()
    search.work.budgets = _COMPILED_BUDGETS
    return search


def _debugging_search() -> Search:
    """A plain record for a simulator that runs in a debugger. Its questions have one world."""
    question = blank(SearchQuestion, worlds=[blank(PackedWorld)])
    return _plain_search(question, list_dealer_draws(False, True))


@cache
def _packed_dealer_draws() -> DealerDraws:
    packed = allocate(DealerDraws)
    fill(packed, list_dealer_draws(False, True))
    return packed
