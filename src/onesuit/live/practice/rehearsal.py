"""A dress rehearsal: cards come at a dealer's pace, and the student keys them into a real table."""

import statistics
import time
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path

from onesuit.blackjack.rules import Rules
from onesuit.document import Document, Section
from onesuit.errors import OnesuitError
from onesuit.files.settings import as_pairs, from_pairs, pairs_of
from onesuit.live.game.game import Game
from onesuit.live.game.setup import Setup
from onesuit.live.practice.script import cues_of
from onesuit.live.practice.slips import Marker, Slip, called_out
from onesuit.live.storage.catalogue import new_path, read_record, try_to_save
from onesuit.live.storage.saved_game import SavedGame
from onesuit.live.views.table import RehearsalView, table_view
from onesuit.transcript.log import Log
from onesuit.transcript.tokens import Token, parse

USUAL_PACE = 1.5  # Seconds a card.
_CUES_SHOWN = 6


@dataclass
class RehearsalRecord:
    """What is kept beside the rehearsal's saved game."""

    rules: list[str]  # The dealer's own, which the student may not have been told.
    script: str
    pace: float
    elapsed: float = 0.0
    keyed_at: list[float] = field(default_factory=list)  # When each cue was first keyed.
    slips: list[Slip] = field(default_factory=list)  # Those in the game before some correction.
    corrections: int = 0
    refusals: int = 0


@dataclass
class _Mending:
    """A row of corrections, with the keys and the slips as they were before it."""

    keys: list[Token]
    slips: list[Slip]
    undos: list[bool] = field(default_factory=list)  # Whether each only took back the last keys.


class Rehearsal:
    """Calls out a script against the clock, and marks the keying. It is paused until started."""

    def __init__(
        self, saved: SavedGame, record: RehearsalRecord, clock: Callable[[], float] = time.monotonic
    ) -> None:
        if not 0.05 <= record.pace <= 60:
            raise OnesuitError(f"pace must be from 0.05 to 60 seconds, not {record.pace}.")
        self.saved = saved
        self._record = record
        self._clock = clock
        self.script = Log(from_pairs(Rules(), pairs_of(record.rules)))
        self.script.extend(parse(record.script))
        self.cues = cues_of(self.script, saved.game.setup.seat)
        self._marker = Marker(self.script)
        self._times = list(accumulate(cue.pause * record.pace for cue in self.cues))
        self._since: float | None = None  # When the clock was last started.
        self._mending: _Mending | None = None

    @classmethod
    def begin(
        cls, setup: Setup, script: Log, pace: float, clock: Callable[[], float] = time.monotonic
    ) -> "Rehearsal":
        record = RehearsalRecord(as_pairs(script.rules), "\n".join(script.lines()), pace)
        rehearsal = cls(SavedGame.begin(Game(setup), new_path("rehearsals")), record, clock)
        rehearsal.pause(False)
        return rehearsal

    @classmethod
    def open(cls, path: Path) -> "Rehearsal":
        record = read_record(path.with_suffix(".json"), RehearsalRecord)
        return cls(SavedGame.open(path, Setup()), record)

    @property
    def paused(self) -> bool:
        return self._since is None

    @property
    def shown(self) -> int:
        return bisect_right(self._times, self._elapsed)

    def pause(self, paused: bool) -> None:
        self._record.elapsed = self._elapsed
        self._since = None if paused else self._clock()
        self._save()

    def view(self) -> RehearsalView:
        shown = self.shown
        setup = self.saved.game.setup
        table = table_view(self.script.state_before(shown), setup.seat, setup.rounds)
        recent = [cue.text for cue in self.cues[:shown][-_CUES_SHOWN:]] or ["Get ready"]
        dealer = table.dealer
        if table.hole_is_down:
            dealer = replace(dealer, cards=[*dealer.cards, "#"])
        return RehearsalView(recent, shown == len(self.cues), self.paused, [dealer, *table.seats])

    def note(self, before: Game, after: Game) -> None:
        """Record what a command did. A slip stays on record once it is mended."""
        if before.cursor or after.cursor:  # The deal is being keyed out of order.
            return
        record = self._record
        old, new = _keyed(before), _keyed(after)
        corrects = new[: len(old)] != old
        if corrects:
            self._note_correction(old, new)
        elif new != old:
            self._mending = None
        if after.waiting and not before.waiting and not corrects:
            record.refusals += 1
        record.keyed_at += [self._elapsed] * (self._marker.reach(len(new)) - len(record.keyed_at))
        self._save()

    def _note_correction(self, old: list[Token], new: list[Token]) -> None:
        """Corrections in a row are judged together, as a mend may take several."""
        record = self._record
        mending = self._mending = self._mending or _Mending(old, record.slips)
        mending.undos.append(new == old[: len(new)])
        if mending.undos[-2:] != [True, True]:  # Several undos in a row count as one correction.
            record.corrections += 1
        mended = self._marker.mended(mending.keys, new, any(mending.undos))
        record.slips = sorted({*mending.slips, *mended})

    def report(self) -> Document:
        record = self._record
        state = self.saved.game.state
        left, reach = self._marker.slips_in(_keyed(self.saved.game))
        slips = sorted({*record.slips, *left})
        cues = max(reach, self.shown)
        right = reach - len({slip.at for slip in slips if slip.kind != "extra" and slip.at < reach})
        lead = f"You keyed {right} of {cues} cards and actions rightly at the first try"
        if delays := [max(0.0, a - b) for a, b in zip(record.keyed_at, self._times, strict=False)]:
            typical = statistics.median(delays)
            worst = max(delays)
            lead += f", typically {typical:.1f} s behind the dealer and at worst {worst:.1f} s"
        rows = [[*row, "no" if slip in left else "yes"] for slip, *row in self._marker.rows(slips)]
        same = state.scores == self.script.state_before(reach).scores
        summary = (
            f"Slips: {len(rows)}, of which {sum(row[-1] == 'yes' for row in rows)} mended. "
            f"Keys refused: {record.refusals}. Corrections: {record.corrections}. "
            f"Your scores are {'right' if same else 'wrong'}."
        )
        table = [["round", "whose", "slip", "mended"], *rows] if rows else []
        closing = []
        if self.script.rules != state.rules:
            closing.append(f"The dealer's rules: {self.script.rules}. Yours: {state.rules}.")
        return Document(f"{lead}.", [Section("Slips", [summary], table, closing)])

    @property
    def _elapsed(self) -> float:
        return self._record.elapsed + (0.0 if self._since is None else self._clock() - self._since)

    def _save(self) -> None:
        record = replace(self._record, elapsed=self._elapsed)
        try_to_save(self.saved.path.with_suffix(".json"), record)  # The game's own save warns.


def _keyed(game: Game) -> list[Token]:
    return list(called_out(game.log, game.waiting).values())
