"""The corrections that are needed too seldom for a key of their own, for both screens."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

from onesuit.agents.copies import keep_copy
from onesuit.blackjack.rules import HABITS, options_on
from onesuit.errors import OnesuitError, require_choice
from onesuit.live.game import statements
from onesuit.live.game.game import Game
from onesuit.live.game.setup import (
    ORDER,
    Choice,
    Field,
    agent_title,
    answered,
    order_field,
    table_fields,
    whole_number,
)
from onesuit.live.game.statements import Since
from onesuit.transcript.tokens import BLANK, Kind, parse
from onesuit.transcript.wording import key_names, signed

_HABIT_FIELDS = [name.replace("_", "-") for name in HABITS]
_SINCE = {
    "start": "from the start: replay the game",
    "round": "from this round on",
    "deal": "from the next deal on",
}
_ABSENT_SINCE = {"deal": _SINCE["deal"], "round": "this round too: its cards are dealt again"}
_HANDS = {"wrong": "no: deal the cards again in this order", "right": "yes: keep every hand"}
_WAITING = {"delete": "delete them", "keep": "enter them in the next deal"}


@dataclass(frozen=True)
class MenuItem:
    """One item of the menu. With no `fields`, it acts at once."""

    name: str
    title: str
    fields: list[Field] = field(default_factory=list)


@dataclass(frozen=True)
class AgentOffer:
    """The agents that a screen may name. `check` returns the name to store, or raises."""

    names: Callable[[], Sequence[str]]
    check: Callable[[str], str]
    typed: bool  # Whether any other name may be typed too.


def menu_items(game: Game, agents: AgentOffer, by_seat: bool = False) -> list[MenuItem]:
    """The menu for this game. `by_seat` is whether a deal was keyed seat by seat."""
    hands = _hands_field(game, by_seat or BLANK in game.keys)
    setup = game.in_force
    settings = table_fields(setup)
    since = _choice("since", "Since when?", _SINCE)
    habits = [replace(each, rare=False) for each in settings if each.name in _HABIT_FIELDS]
    keyed = "only my cards and the dealer's" if game.state.only is None else "every seat again"
    return [
        MenuItem("table", "Correct the seats or the deck", [*settings, since]),
        MenuItem(ORDER, "Change the deal's order", [order_field(setup), *hands]),
        MenuItem("habits", "Say how the dealer shuffles", habits),
        MenuItem("scores", "Set the scores", _score_fields(game)),
        MenuItem("resynchronise", "I lost track, or joined late", _late_fields(game)),
        MenuItem("only", f"Key {keyed}"),
        MenuItem("out", "A seat sits out, or is back", _absence_fields(game)),
        MenuItem("gather", "The dealer took cards off the table", [_whose_cards(game)]),
        MenuItem("agent", "Switch the agent", [_agent_field(setup.agent, agents)]),
    ]


def submit(game: Game, name: str, typed: Mapping[str, str], agents: AgentOffer) -> Game:
    """Carry out an item. A field that is left out keeps the value that the menu shows."""
    item = next((item for item in menu_items(game, agents) if item.name == name), None)
    if item is None:
        raise OnesuitError("The menu has no such item.")
    values = {each.name: typed.get(each.name, each.value).strip() for each in item.fields}
    for each in item.fields:
        if each.name in ("since", "whose", "hands", "waiting"):
            require_choice(each.name, values[each.name], tuple(c.value for c in each.choices))
    state = game.state
    since = cast("Since", values.pop("since", "start"))
    match name:
        case "scores":
            return statements.set_scores(game, _scores(game, values))
        case "resynchronise":
            if values.get("waiting") == "delete":
                game = game.edited(len(game.log.tokens), len(game.waiting))
            round = whole_number(values["round"], "The round")
            return statements.resynchronise(game, round, _scores(game, values))
        case "only":
            return statements.key_only(game, game.setup.seat if state.only is None else None)
        case "out":
            seat = whole_number(values["seat"], "The seat")
            way = "in" if seat - 1 in state.sitting_out else "out"
            return statements.stated(game, parse(f"{way}={seat}"), since)
        case "gather":
            return statements.inserted(game, parse(f"gather={values['whose']}"))
        case "agent":
            agent = agents.check(values["agent"])
            return game.with_setup(agent=agent, agent_digest=keep_copy(agent))
    keeps_hands = values.pop("hands", "") == "right"
    new = answered(game.in_force, values)
    repeated = []
    if keeps_hands:
        game = statements.with_hands_kept(game, new.rules)
    if name == ORDER:
        repeated = list(options_on("order"))
    elif new == game.in_force and "since" in typed and since != "deal":
        repeated = [field.replace("-", "_") for field in typed]  # Only the "since" is news.
    return statements.correct_table(game, new, since, repeated)


def _scores(game: Game, values: Mapping[str, str]) -> dict[int, int]:
    """The scores that were typed, by seat."""
    return {
        seat: whole_number(text, f"Seat {seat}'s score")
        for seat in _seats(game)
        if (text := values.get(f"score{seat}"))
    }


def _hands_field(game: Game, by_seat: bool) -> list[Field]:
    """Ask whether the hands are right. Keyed seat by seat, each card was put where it lies."""
    if not any(key.kind == Kind.CARD for key in game.log.tokens):
        return []
    field = _choice("hands", "Are the hands on the screen right?", _HANDS)
    return [replace(field, value="right") if by_seat else field]


def _seats(game: Game) -> range:
    return range(1, game.state.rules.seats + 1)


def _score_fields(game: Game) -> list[Field]:
    fields = []
    for seat in _seats(game):
        flag = " (a hand is missing from it)" if game.state.unsettled[seat - 1] else ""
        label = f"Seat {seat}'s score{flag}: now {signed(game.state.scores[seat - 1])}"
        fields.append(Field(f"score{seat}", label))
    return fields


def _late_fields(game: Game) -> list[Field]:
    scores = [Field(f"score{seat}", f"Seat {seat}'s score, if I know it") for seat in _seats(game)]
    fields = [Field("round", "The next round to be dealt", str(game.state.next_deal)), *scores]
    if game.waiting:
        fields.append(_choice("waiting", f"These keys wait: {key_names(game.waiting)}.", _WAITING))
    return fields


def _absence_fields(game: Game) -> list[Field]:
    changes = {}
    for seat in _seats(game):
        change = "is back" if seat - 1 in game.state.sitting_out else "sits out"
        changes[str(seat)] = f"Seat {seat} {change}"
    return [_choice("seat", "Who?", changes), _choice("since", "Since when?", _ABSENT_SINCE)]


def _whose_cards(game: Game) -> Field:
    seats = {str(seat): f"seat {seat}'s" for seat in _seats(game)}
    hands = {"all": "every face-up card", **seats, "dealer": "the dealer's"}
    return _choice("whose", "Whose?", hands)


def _agent_field(chosen: str, agents: AgentOffer) -> Field:
    names = agents.names()
    if agents.typed:
        return Field("agent", f"Who advises me? One of {', '.join(names)}, or a file.", chosen)
    choices = [Choice(name, agent_title(name)) for name in names]
    return Field("agent", "Who advises me?", chosen, choices)


def _choice(name: str, label: str, answers: Mapping[str, str]) -> Field:
    return Field(name, label, next(iter(answers)), [Choice(*pair) for pair in answers.items()])
