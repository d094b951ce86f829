"""All of a game but its keys, as text, for its file and its past."""

import re
from collections.abc import Mapping
from dataclasses import replace

from onesuit.files.settings import as_pairs, from_pairs, pairs_of
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.transcript.log import Slot


def settings_of(game: Game) -> dict[str, str]:
    return pairs_of(as_pairs(game.setup)) | marks_of(game)


def with_settings(game: Game, settings: Mapping[str, str]) -> Game:
    given = {name: value for name, value in settings.items() if value}
    return with_marks(replace(game, setup=from_pairs(Setup(), given)), given)


def marks_of(game: Game) -> dict[str, str]:
    """What is neither a key nor part of the set-up."""
    return {
        "cursor": _written(game.cursor) if game.cursor else "",
        "advised": "/".join(map(_written, game.advised)),
        "keeps-rules": "yes" if game.keeps_rules else "",
    }


def with_marks(game: Game, marks: Mapping[str, str]) -> Game:
    cursor = next(iter(_slots(marks.get("cursor", ""))), None)
    advised = _slots(marks.get("advised", ""))
    return replace(game, cursor=cursor, advised=advised, keeps_rules=bool(marks.get("keeps-rules")))


def _written(slot: Slot) -> str:
    return "-".join(map(str, slot))


def _slots(text: str) -> tuple[Slot, ...]:
    found = re.findall(r"([0-9]{1,6})-([0-9])-([0-9]{1,2})", text)
    return tuple(Slot(*map(int, numbers)) for numbers in found)
