"""What the table's screen says about its keys."""

from onesuit.document import Document, Section

REMINDER = (
    "a 2-9 t card  s stand  d double  ? missed  x shuffle  n next  u undo  y redo\n"
    "arrows correct  e history  w why  o deal order  m more  i help  Ctrl-C quit"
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
                [
                    "arrows",
                    "point at a card, an empty place, a seat, a score or a key",
                ],
                ["<", "the same in the round before"],
                ["e", "the same, beginning at the round's keys"],
                ["z c v g", "take a mend, or answer a question; F1-F6 do too"],
                ["f", "list all the mends"],
                ["w  r", "why this action; a review of the game so far"],
                ["o  m", "change the deal's order; the menu of other corrections"],
                [":", "type tokens, such as burn=7 or gather=3; pasting works too"],
                ["p", "pause a rehearsal, or go on with it"],
                ["Ctrl-C", "quit; every key is already saved"],
            ],
        )
    ],
)
