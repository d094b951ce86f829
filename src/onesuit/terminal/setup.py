"""The questions before a game, asked line by line."""

from onesuit.errors import OnesuitError
from onesuit.live.game.setup import ORDER, ORDER_LEGEND, Field, Setup, answered, table_fields
from onesuit.terminal.drawing import choice_texts


def ask_table(setup: Setup) -> Setup:
    """Ask what is plain to see at the table, and the rare rules only after "more"."""
    print("Enter takes the answer in brackets. All can be corrected later.")
    print("The table works out how the dealer shuffles from the cards.")
    wants_more = False
    for field in table_fields(setup):
        if (wants_more or not field.rare) and (field.name != "seat" or setup.rules.seats > 1):
            setup, said_more = _ask(setup, field)
            wants_more |= said_more
    return setup


def _ask(setup: Setup, field: Field) -> tuple[Setup, bool]:
    """Ask until the answer fits. Return the set-up, and whether the user typed "more"."""
    values = [choice.value for choice in field.choices]
    texts = choice_texts(field, setup.rules.seats)
    numbers = [str(number) for number in range(1, len(values) + 1)]
    print(f"\n{field.label}")
    if texts != numbers:
        print(*(f"  {n:>2}) {text}" for n, text in zip(numbers, texts, strict=True)), sep="\n")
    if field.name == ORDER:
        print(f"{ORDER_LEGEND}\nYour answer begins the game. For more rules, type m first.")
    usual = numbers[values.index(field.value)] if values else field.value
    said_more = False
    while True:
        answer = input(f"[{usual}]: ").strip() or usual
        if answer.lower() in ("m", "more"):
            said_more = True
            print("More rules will follow. First answer this.")
            continue
        try:
            if values and answer not in numbers:
                raise OnesuitError(f"Type a number from 1 to {len(values)}.")
            value = values[int(answer) - 1] if values else answer
            return answered(setup, {field.name: value}), said_more
        except OnesuitError as error:
            print(error)
