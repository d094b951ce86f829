"""`onesuit.bankroll`: learn when to bet, and then be judged on fresh shoes."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import TYPE_CHECKING, Any

from onesuit.agents.base import NeverDouble
from onesuit.agents.loading import AgentSource, load_agent
from onesuit.agents.opponents import Opponents
from onesuit.betting.bettors import CountBettor, LinearBettor
from onesuit.betting.ledger import GRIFFIN, STRETCH, BettingResult, Ledger, Terms, correlation
from onesuit.betting.shoes import NATURALS, Rounds, Shoes
from onesuit.betting.wording import document_of
from onesuit.blackjack.cards import CARDS_IN_A_SUIT, RANKS, card_name
from onesuit.blackjack.counting import count_name, tags_of, true_count
from onesuit.blackjack.rules import MAX_SUITS, PACK, Rules, house_of
from onesuit.document import Document
from onesuit.errors import OnesuitError, require_choice, require_range
from onesuit.explain.results import usual_games
from onesuit.progress import run_with_progress
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.statistics import Numbers

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_WIDTH = 100
_MAX_SPREAD = 1000
_MAX_BANKROLL = 10**9
_MAX_ROUNDS = 10**12
_LARGEST_BATCH = 20_000  # Rounds. Their arrays then fit in the processor's cache.


@dataclass(frozen=True, repr=False)
class Bankroll(BettingResult):
    """What `bankroll` returns: a `BettingResult` that prints as a report, and plots."""

    _history: dict[int, Numbers] = field(compare=False)
    _first_rounds: dict[str, Numbers] = field(compare=False)

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        whole = asdict(self)
        return {each.name: whole[each.name] for each in fields(BettingResult)}

    def document(self) -> Document:
        """What is printed."""
        return document_of(self)

    def plot(self) -> "Figure":
        """The ten weights as it learned, and bankrolls over time."""
        from onesuit.betting.plots import figure_of  # It imports matplotlib.

        return figure_of(self.terms, self._history, self._first_rounds)

    def __repr__(self) -> str:
        return self.document().as_text(_WIDTH)

    def _repr_html_(self) -> str:
        return self.document().as_html()


def bankroll(
    agent: AgentSource = "linear",
    *,
    suits: int = PACK,
    cut: int | None = None,
    natural: str = "3:2",
    spread: int = 8,
    double: bool = True,
    hit_soft_17: bool = False,
    count: str | Sequence[int] = "hi-lo",
    bankroll: int = 200,
    episodes: int | None = None,
    test_rounds: int | None = None,
    seed: int = 0,
    progress: bool = False,
    interruptible: bool = False,
) -> Bankroll:
    """Learn from rewards alone when to raise the bet, and see whether that beats the dealer.

    This is ordinary blackjack for one player, with no split, surrender or insurance.

    Args:
        agent: Who plays the hands: whatever `load_agent` takes.
        suits: The deck is 13 times this many cards: 4 is a pack, and 24 six packs.
        cut: The deck is shuffled when fewer cards than this are left. By default, a quarter.
        natural: What a two-card 21 pays: "3:2", "6:5", or "1:1" as in the class game.
        spread: The largest bet. The smallest is 1.
        double: False for only hit and stand.
        count: What the rival bets by: a counting system's name, or ten tags for A to T.
        bankroll: The loss, in smallest bets, whose risk is measured.
        episodes: Rounds to learn from. By default 20 million, or fewer for a slow agent.
        test_rounds: Rounds to be judged on, with the same default. Both finish their last shoe.
        progress: Whether to show a bar on standard error.
        interruptible: Whether Ctrl-C while it is judged returns what is finished.
    """
    require_range("suits", suits, 1, MAX_SUITS)
    if cut is None:
        cut = CARDS_IN_A_SUIT * suits // 4
    rules = Rules(seats=1, suits=suits, cut=cut, hit_soft_17=hit_soft_17)
    require_choice("natural", natural, tuple(NATURALS))
    require_range("spread", spread, 1, _MAX_SPREAD)
    require_range("bankroll", bankroll, 1, _MAX_BANKROLL)
    if double not in (True, False):
        raise OnesuitError(f"double must be True or False, not {double!r}.")
    if episodes is not None:
        require_range("episodes", episodes, 0, _MAX_ROUNDS)
    if test_rounds is not None:
        require_range("test-rounds", test_rounds, STRETCH, _MAX_ROUNDS)
    count = count_name(count)
    tags = tags_of(count)
    learning_root = root_seed(seed, Purpose.TRAINING)
    judging_root = root_seed(seed, Purpose.EVALUATION)

    player = load_agent(agent, rules, seat=1, show_progress=progress)
    if not double:
        player = NeverDouble(player)
    policy = player.policy(1)
    usual = 10 * usual_games([player], Opponents(), rules, chair=1, rounds=1)  # Under a minute.
    episodes = usual if episodes is None else episodes
    rounds = usual if test_rounds is None else test_rounds
    batch = min(max(STRETCH, usual // 200), _LARGEST_BATCH)

    deck = house_of(rules).deck
    learner = LinearBettor(deck)
    rival = CountBettor()
    history: dict[int, Numbers] = {}  # The count that it had found, by the rounds behind it.
    ledger = Ledger(bankroll, true_count(deck, tags))

    def learn() -> Generator[int, None, None]:
        done = noted = 0
        shoes = Shoes(rules, natural, policy, tags, learning_root)
        for played in _batches(shoes, episodes, batch):
            learner.learn(played)
            rival.learn(played)
            done += len(played.points)
            if done > 1.05 * noted or done >= episodes:  # Evenly spaced on the plot's log scale.
                history[done] = learner.removal()
                noted = done
            yield len(played.points)

    def judge() -> Generator[int, None, None]:
        for played in _batches(Shoes(rules, natural, policy, tags, judging_root), rounds, batch):
            learned_bets = learner.bets(played.unseen, spread)
            counted_bets = rival.bets(played.true_counts, spread)
            ledger.add(played, learned_bets, counted_bets)
            yield len(played.points)

    run_with_progress("Learning when to bet", episodes, learn(), progress, interruptible=False)
    finished = run_with_progress("Betting on fresh shoes", rounds, judge(), progress, interruptible)
    terms = Terms(
        player.name, int(suits), int(cut), natural, int(spread), bool(double), bool(hit_soft_17),
        count, int(bankroll), int(seed),
    )  # fmt: skip
    removal = learner.removal()
    accounts = {"learned": ledger.learned, "count": ledger.counted, "flat": ledger.flat}
    bettors = {name: account.winnings() for name, account in accounts.items()}
    return Bankroll(
        ev_per_round=bettors["learned"].ev_per_round,
        ci95=bettors["learned"].ci95,
        safe_bankroll=ledger.learned.safe_bankroll,
        flat_ev_per_round=bettors["flat"].ev_per_round,
        mean_bet=bettors["learned"].mean_bet,
        removal=dict(zip(map(card_name, RANKS), removal.tolist(), strict=True)),
        correlation=correlation(removal, GRIFFIN),
        bettors=bettors,
        lead=float(ledger.lead.value),
        lead_ci95=float(ledger.lead.ci95),
        count_threshold=rival.threshold,
        by_true_count=tuple(ledger.by_true_count()),
        episodes=max(history, default=0),
        rounds=int(ledger.lead.rounds),
        shoes=ledger.lead.shoes,
        terms=terms,
        interrupted=not finished,
        _history=history,
        _first_rounds={name: account.first_rounds for name, account in accounts.items()},
    )


def _batches(shoes: Shoes, rounds: int, largest: int) -> Iterator[Rounds]:
    """Rounds, a batch at a time. These start small, so that early learning can be drawn."""
    done = 0
    while done < rounds:
        played = shoes.play(min(max(STRETCH, done // 10), largest, rounds - done))
        done += len(played.points)
        yield played
