"""The Q-network's layers: their arithmetic, and their file. It needs numpy, and not JAX.

The file is NumPy's .npz, with its settings as text and no pickles.
"""

import io
import zipfile
import zlib
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from onesuit.blackjack.cards import ONE_SUIT, RANKS, TEN, copies
from onesuit.blackjack.features import COLUMNS, COMPOSITION, write_columns
from onesuit.blackjack.hands import BEST_TOTAL
from onesuit.blackjack.observation import Observation
from onesuit.blackjack.round import ACTIONS
from onesuit.errors import FileError
from onesuit.files.settings import check_version, pairs_of
from onesuit.files.storage import read_bytes, write_whole
from onesuit.simulation.chance import Purpose, root_seed
from onesuit.simulation.policies import HIDDEN

Layers = list[tuple[Any, Any]]  # Each layer's weights and biases.

MAX_BYTES = 50_000_000

_DAMAGE = (
    ValueError,
    LookupError,
    TypeError,
    EOFError,
    OSError,
    RuntimeError,
    MemoryError,
    zipfile.BadZipFile,
    zlib.error,
)
_TOTALS = np.arange(4, BEST_TOTAL + 1)
_IN_A_SUIT = np.array([copies(ONE_SUIT, card) for card in RANKS])
INPUTS = 2 * len(_TOTALS) + 3 * TEN + 4
_SHAPES = list(pairwise([INPUTS, HIDDEN, HIDDEN, len(ACTIONS)]))


def inputs(rows: Any, suits: int, xp: Any = np) -> Any:
    """From rows of `features.COLUMNS` to the network's inputs. `xp` is numpy or JAX's numpy."""
    total, soft, can_double, up_card, dealer_total, dealer_soft = (rows[:, [n]] for n in range(6))
    unseen = rows[:, 6:]
    left = unseen.sum(1, keepdims=True)
    parts = [
        total == _TOTALS,
        soft,
        can_double,
        up_card == np.array(RANKS),
        dealer_total == _TOTALS,
        dealer_soft,
        unseen / (suits * _IN_A_SUIT),  # How much of each rank is left.
        unseen / xp.maximum(left, 1),  # The chance of each rank.
        left / (suits * _IN_A_SUIT.sum()),
    ]
    return xp.concatenate([part.astype(xp.float32) for part in parts], 1)


def forward(layers: Layers, activations: Any) -> Any:
    """A value for each action. It runs on numpy's arrays and on JAX's alike."""
    for weights, biases in layers[:-1]:
        activations = activations @ weights + biases
        activations = activations * (activations > 0)
    weights, biases = layers[-1]
    return activations @ weights + biases


def values_of(layers: Layers, seen: Observation) -> list[float]:
    rows = np.zeros((1, len(COLUMNS[COMPOSITION])), np.int64)
    write_columns(rows[0], COMPOSITION, seen.position)
    return list(forward(layers, inputs(rows, seen.rules.suits))[0].tolist())


def random_layers(seed: int) -> Layers:
    """He initialisation. The last layer is zero, so every value starts at 0."""
    rng = np.random.default_rng(int(root_seed(seed, Purpose.TRAINING)))
    layers = []
    for fan_in, fan_out in _SHAPES:
        scale = np.sqrt(2 / fan_in) if fan_out == HIDDEN else 0.0
        weights = rng.normal(0, scale, (fan_in, fan_out)).astype(np.float32)
        layers.append((weights, np.zeros(fan_out, np.float32)))
    return layers


def end_to_end(layers: Layers) -> Any:
    """As compiled code reads them, or None if they have other shapes than it expects."""
    shapes = [(weights.shape, biases.shape) for weights, biases in layers]
    if shapes != [(shape, shape[1:]) for shape in _SHAPES]:
        return None
    return np.concatenate([np.ravel(part) for part in chain(*layers)])


def write_archive(path: Path, about: list[str], layers: Layers) -> None:
    arrays: dict[str, Any] = {"about": np.array(about)}
    for number, (weights, biases) in enumerate(layers):
        arrays |= {f"weights_{number}": weights, f"biases_{number}": biases}
    content = io.BytesIO()
    np.savez(content, **arrays)
    write_whole(path, content.getvalue())


def read_archive(path: Path, version: int) -> tuple[dict[str, str], Layers]:
    """Its settings and its layers. `version` is the newest format that is known."""
    content = read_bytes(path, MAX_BYTES)
    try:
        with np.load(io.BytesIO(content), allow_pickle=False) as arrays:
            if sum(member.file_size for member in arrays.zip.infolist()) > MAX_BYTES:
                raise ValueError("it unpacks to more than the limit")
            count = len(arrays.files) // 2
            layers = [(arrays[f"weights_{n}"], arrays[f"biases_{n}"]) for n in range(count)]
            settings = pairs_of(map(str, arrays["about"]))
        check_version(path, settings, version)
        outputs = forward(layers, np.ones((1, INPUTS), np.float32))
        if outputs.shape != (1, len(ACTIONS)) or not np.isfinite(outputs).all():
            raise ValueError("its layers do not give a value for each action")
    except FileError:
        raise
    except _DAMAGE as error:
        raise FileError(f"{path} is not a onesuit network, or is damaged: {error}.") from None
    return settings, layers
