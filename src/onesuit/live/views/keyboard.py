"""The keys of the live table and of play, for the keyboard on both screens."""

CARDS = tuple("A23456789TJQK?")
TABLE_KEYS = {
    **{face.lower(): face for face in CARDS},
    "0": "T",
    "s": "s",
    "d": "d",
    "h": "h",
    "x": "shuffle",
    "n": "next",
    "b": "burn",
    "u": "undo",
    "backspace": "undo",
    "y": "redo",
}
STEPS = ("undo", "redo")  # The others are tokens.
ANSWER_KEYS = "zcvg"  # For the first answers to a question. The digits are cards.
PLAY_KEYS = {
    "h": "hit",
    "s": "stand",
    "d": "double",
    " ": "onward",
    "p": "pause",
    "?": "hint",
    "w": "why",
    "c": "count",
    "a": "minds",
    "r": "review",
}
