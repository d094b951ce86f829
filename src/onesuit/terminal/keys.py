"""The table's keys."""

from onesuit.document import Document, Section

CARD_KEYS = {**{face.lower(): face for face in "A23456789TJQK?"}, "0": "T"}
TOKEN_KEYS = {**CARD_KEYS, "s": "s", "d": "d", "h": "h", "x": "shuffle", "n": "next", "b": "burn"}
ACTION_KEYS = {"h": "hit", "s": "stand", "d": "double"}  # In `onesuit play`.

REMINDER = (
    "a 2-9 t card  s stand  d double  ? missed  x shuffle  n next  u undo  y redo\n"
    "e edit  w why  m more (seats, scores, lost track)  i help  Ctrl-C quit"
)

HELP = Document(
    "Key each card as it is shown. It goes to whoever is due one, and on a seat's turn it is a "
    "hit. Key s whenever a seat stands, even on 21. The hole card is keyed when it is turned up.",
    [
        Section(
            "",
            table=[
                ["key", "what it does"],
                ["a 2-9 t j q k", "a card; 0 and 10 are tens too"],
                ["s  d", "the seat stands; the seat doubles, and its card follows"],
                ["?", "a card was dealt and I missed it"],
                ["x  n  b", "the dealer shuffled early; the round ended early; a burned card"],
                ["u  y", "undo (also Backspace); redo"],
                ["e", "replace, insert or delete any earlier card or action"],
                ["f", "after a refusal, f and a number applies that mend"],
                ["w  r", "why this action; a review of the game so far"],
                ["m", "correct the table or a score, resynchronise, switch the agent"],
                [":", "type tokens, such as burn=7 or score2=-3; pasting works too"],
                ["Ctrl-C", "quit; every key is already saved"],
            ],
        )
    ],
)
