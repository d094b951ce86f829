"""The questions before a game: only what is plain to see, with the rest behind "more"."""

from onesuit.errors import OnesuitError
from onesuit.session.questions import ORDER, ORDER_LEGEND, Field, answered, table_fields
from onesuit.table.saved_game import Setup
from onesuit.terminal.drawing import choice_texts


def ask_table(setup: Setup) -> Setup:
    print("Enter takes the answer in brackets. All can be corrected later.")
    fields = table_fields(setup)
    for field in fields:
        if field.rare:
            break
        if field.name != "seat" or setup.rules.seats > 1:
            setup = _ask(setup, field)
    print("\nThe table asks how the dealer shuffles when that first happens.")
    if input("Press Enter to begin, or type m for more rules: ").strip().lower().startswith("m"):
        for field in (field for field in fields if field.rare):
            setup = _ask(setup, field)
    return setup


def _ask(setup: Setup, field: Field) -> Setup:
    values, texts = (
        [choice.value for choice in field.choices],
        choice_texts(field, setup.rules.seats),
    )
    numbers = [str(number) for number in range(1, len(values) + 1)]
    print(f"\n{field.label}{f' {ORDER_LEGEND}' * (field.name == ORDER)}")
    if texts != numbers:
        print(*(f"  {n:>2}) {text}" for n, text in zip(numbers, texts, strict=True)), sep="\n")
    usual = numbers[values.index(field.value)] if values else field.value
    while True:
        answer = input(f"[{usual}]: ").strip() or usual
        try:
            if values and answer not in numbers:
                raise OnesuitError(f"Type a number from 1 to {len(values)}.")
            return answered(setup, {field.name: values[int(answer) - 1] if values else answer})
        except OnesuitError as error:
            print(error)
