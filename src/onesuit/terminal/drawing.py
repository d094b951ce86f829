"""The lines of the 80×24 screen. Colour only repeats what the text says."""

import textwrap

from onesuit.live.game.setup import Field, agent_title
from onesuit.live.views.game import QuestionView
from onesuit.live.views.table import AdviceView, HandView, RehearsalView, TableView
from onesuit.transcript.tokens import BLANK
from onesuit.transcript.wording import signed

Line = tuple[str, str]  # A prompt_toolkit style, and the text.

_LETTERS = {
    "A": ("▄▀▀▄", "█▄▄█", "█  █"), "B": ("█▀▀▄", "█▀▀▄", "█▄▄▀"), "D": ("█▀▀▄", "█  █", "█▄▄▀"),
    "E": ("█▀▀▀", "█▀▀ ", "█▄▄▄"), "H": ("█  █", "█▀▀█", "█  █"), "I": ("▀█▀", " █ ", "▄█▄"),
    "L": ("█   ", "█   ", "█▄▄▄"), "N": ("█▄ █", "█▀██", "█  █"), "O": ("▄▀▀▄", "█  █", "▀▄▄▀"),
    "S": ("▄▀▀▀", " ▀▀▄", "▄▄▄▀"), "T": ("▀▀█▀▀", "  █  ", "  █  "), "U": ("█  █", "█  █", "▀▄▄▀"),
}  # fmt: skip
_COLOURS = {"stand": "ansicyan", "hit": "ansiyellow", "double": "ansimagenta"}
_WIDE = 70  # Columns. A narrower screen loses the frills.
_LARGE_WIDTH = 33


def wrapped(text: str, width: int, style: str = "") -> list[Line]:
    return [(style, line) for part in text.splitlines() for line in textwrap.wrap(part, width)]


def table_lines(view: TableView, width: int, with_count: bool = True) -> list[Line]:
    title = "Game over" if view.over else f"Round {view.round} of {view.rounds}"
    doubt = "" if view.scores_are_sure else "?"
    standing = f"gap {view.gap}{doubt}, grade {view.grade}{doubt}" if _is_graded(view) else ""
    dealer = view.dealer
    dealers_cards = [*dealer.cards, "#"] if view.hole_is_down else dealer.cards
    lines = [
        ("reverse", f" {title}".ljust(width - len(standing) - 1) + f"{standing} "),
        (_style(dealer), _hand_text(dealer, dealers_cards, width)),
    ]
    for seat in view.seats:
        result = "" if seat.result is None else f"({signed(seat.result)})"
        score = f"{result:>5}{signed(seat.score):>4}{_flag(seat)}"
        cards = ["not keyed" if view.gap is None else "sits out"] if seat.out else seat.cards
        lines.append((_style(seat), _hand_text(seat, cards, width) + score))
    if with_count:
        lines += wrapped(_count_text(view), width)
    return lines


def waiting_lines(waiting: str, width: int) -> list[Line]:
    return wrapped(f"Waiting: {waiting}", width, "bold ansired") if waiting else []


def advice_lines(view: AdviceView, width: int) -> list[Line]:
    if (advice := view.advice) is None:
        return wrapped(f"Working. {view.note}" if view.pending else view.note, width)
    word = advice.action.upper()
    kind = "Exact" if advice.exact else "ESTIMATED"
    values = "  ".join(f"{action} {signed(value, 3)}" for action, value in advice.ev.items())
    beside = [f"{word}, says {agent_title(advice.agent)}", f"{kind} points, by the solver:", values]
    style = f"bold {_COLOURS[view.action]}"
    if width < _WIDE:
        lines = wrapped("\n".join(beside), width, style)
    else:
        large = [" ".join(_LETTERS[letter][row] for letter in word) for row in range(3)]
        lines = [(style, f" {large[row]:<{_LARGE_WIDTH}}{beside[row]}") for row in range(3)]
    return lines + wrapped(f"{_hole_text(advice.hole)}\n{view.note}", width)


def cue_lines(view: RehearsalView, width: int) -> list[Line]:
    dealt = [hand for hand in view.hands if hand.cards]
    hands = [f"{hand.name.removeprefix('Seat ')}: {' '.join(hand.cards)}" for hand in dealt]
    ending = ". That was the last. Press r for your report and the review." if view.done else ""
    latest = "Paused. Press p to go on." if view.paused else view.recent[-1] + ending
    felt = wrapped(" | ".join(hands), width, "ansigreen")
    return felt + wrapped(f" {latest}", width, "bold reverse ansigreen")


def question_lines(question: QuestionView, width: int, style: str) -> list[Line]:
    """The question and its first answers, on one line if they fit."""
    options = [
        f"[{option.key}] {option.text}{' (my guess)' if option.is_guess else ''}"
        for option in question.mends
        if option.key
    ]
    if len(options) < len(question.mends):
        options.append("[f] More")
    in_a_row = "   ".join(options)
    listed = in_a_row if len(in_a_row) <= width else "\n".join(options)
    return wrapped(question.reason, width, style) + wrapped(listed, width)


def choice_texts(field: Field, seats: int) -> list[str]:
    return [
        f"{c.pictures[seats - 1]:<{4 * seats + 3}}   {c.text}" if c.pictures else c.text
        for c in field.choices
    ]


def final_lines(view: TableView, width: int) -> list[Line]:
    scores = ", ".join(f"{seat.name} {signed(seat.score)}{_flag(seat)}" for seat in view.seats)
    grade = f"\nYour gap to the best is {view.gap}: grade {view.grade}." if _is_graded(view) else ""
    if grade and not view.scores_are_sure:
        grade += " That may be wrong, as a score with ? lacks a hand."
    return wrapped(f"Final scores: {scores}.{grade}", width, "bold")


def _is_graded(view: TableView) -> bool:
    """Whether there is a grade. Whoever plays alone has nobody to be behind."""
    return view.gap is not None and len(view.seats) > 1


def _flag(hand: HandView) -> str:
    return "?" if hand.flagged else ""


def _style(hand: HandView) -> str:
    return "bold" if hand.due else ""


def _hand_text(hand: HandView, cards: list[str], width: int) -> str:
    name = f"{hand.name} (me)" if hand.mine and hand.name != "You" else hand.name
    total = f"{hand.total} x2" if hand.doubled else hand.total
    name_width, total_width = (14, 11) if width >= _WIDE else (7, 8)
    if width < _WIDE:
        name = name.replace("Seat ", "").replace(" (me)", " me")
        total = total.replace("soft ", "s")
    room = max(6, min(width, 80) - name_width - total_width - 14)
    faces = " ".join(cards).replace(BLANK.text, "·")
    label = f"{'>' if hand.due else ' '} {name[: name_width - 1]:<{name_width}}"
    return f"{label}{faces[-room:]:<{room}} {total[:total_width]:<{total_width}}"


def _count_text(view: TableView) -> str:
    if not view.counted:
        return view.why_uncounted
    cards = " ".join(f"{name}×{n}" if n > 1 else name for name, n in view.unseen.items() if n)
    if view.hole_is_down and view.dealer.due:
        return f"The hole card can be: {' '.join(view.possible)}"
    if view.pile:
        return f"Pile {view.pile}. Unseen: {cards}"
    return f"Pile empty. The next card can be: {' '.join(view.possible)}"


def _hole_text(odds: dict[str, float]) -> str:
    if not odds:
        return "The dealer has no hole card yet."
    if len(odds) == 1:
        return f"The hole card is {next(iter(odds))}, by counting."
    likeliest = sorted(odds.items(), key=lambda item: -item[1])[:4]
    return "Hole card: " + "  ".join(f"{card} {chance:.0%}" for card, chance in likeliest)
