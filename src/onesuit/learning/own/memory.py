"""What the user's code has learned, as plain data that can be written as Python literals.

A value that has no literal becomes a tuple whose first item is one of the tags below.
"""

import base64
import copy
import enum
import inspect
import math
import zlib
from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from typing import Any

Memory = dict[str, Any]  # By a variable's name.

_SMALL_ARRAY = "numpy.array"  # Then its numbers as lists, and since version 2 their type.
_LARGE_ARRAY = "<array>"  # Then its type, its shape and its compressed bytes.
_FLOAT = "<float>"  # An infinity, or nan.
_FROZEN = "<frozenset>"
_OBJECT = "<object>"  # Then the name of one of the user's classes, and what it holds.
_DEFAULT = "<default>"  # The key under which a defaultdict keeps a sample of its default.
LEFT_OUT = ("<left out>",)  # A fresh run's own value stays.

_MOST_READABLE = 100  # Numbers in an array.
# Things from these modules are tools, such as random generators, and nothing that was learned.
_TOOLS = ("random", "numpy.random", "gymnasium", "onesuit", "typing", "types", "__future__", "_abc")


class Packer:
    """Turns values into plain data. `classes` names the user's own."""

    def __init__(self, classes: Mapping[type, str], learner: object) -> None:
        self.left_out: set[str] = set()  # The types that it could not pack.
        self.met_nan = False
        self._classes = classes
        self._inside = {id(learner)}  # What is being packed. A value may refer back to it.

    def pack(self, thing: Any) -> Any:
        kind = type(thing)
        if kind is float and not math.isfinite(thing):
            self.met_nan |= math.isnan(thing)
            return _FLOAT, str(thing)
        if thing is None or kind in (bool, int, float, str, bytes):
            return thing
        if id(thing) in self._inside:
            return LEFT_OUT
        self._inside.add(id(thing))
        packed = self._pack_parts(thing, kind)
        self._inside.remove(id(thing))
        return packed

    def _pack_parts(self, thing: Any, kind: type) -> Any:
        if isinstance(thing, Mapping):
            return self._pack_mapping(thing)
        if isinstance(thing, list | deque):
            return list(map(self.pack, thing))
        if kind in self._classes and isinstance(thing, enum.Enum):
            return _OBJECT, self._classes[kind], thing.name
        if isinstance(thing, tuple):
            items = tuple(map(self.pack, thing))
            return (_OBJECT, self._classes[kind], items) if kind in self._classes else items
        if isinstance(thing, set):
            return set(map(self.pack, thing))
        if isinstance(thing, frozenset):
            return _FROZEN, *sorted(map(self.pack, thing), key=repr)
        if kind in self._classes and hasattr(thing, "__dict__"):
            attributes = tuple((name, self.pack(value)) for name, value in vars(thing).items())
            return _OBJECT, self._classes[kind], attributes
        if kind.__module__ == "numpy" and hasattr(thing, "tolist") and thing.dtype.kind in "biufU":
            return self._pack_array(thing) if thing.shape else self.pack(thing.item())
        is_code = inspect.isroutine(thing) or inspect.isclass(thing) or inspect.ismodule(thing)
        if not (is_code or hasattr(kind, "__get__") or kind.__module__.startswith(_TOOLS)):
            self.left_out.add(kind.__name__)
        return LEFT_OUT

    def _pack_mapping(self, mapping: Mapping[Any, Any]) -> dict[Any, Any]:
        packed = {self.pack(key): self.pack(value) for key, value in mapping.items()}
        make = int if isinstance(mapping, Counter) else getattr(mapping, "default_factory", None)
        if make and id(make) not in self._inside:  # A tree's default is another tree, for ever.
            self._inside.add(id(make))
            packed[_DEFAULT] = self.pack(make())
            self._inside.remove(id(make))
        return packed

    def _pack_array(self, array: Any) -> tuple[Any, ...]:
        self.met_nan |= bool((array != array).any())
        if 0 < array.size <= _MOST_READABLE:
            return _SMALL_ARRAY, self.pack(array.tolist()), array.dtype.str
        text = base64.b64encode(zlib.compress(array.tobytes(), 1)).decode()
        return _LARGE_ARRAY, array.dtype.str, array.shape, text


class Unpacker:
    """The inverse of `Packer`."""

    def __init__(self, classes: Mapping[str, Any]) -> None:
        self._classes = classes

    def unpack(self, kept: Any, fresh: Any = None) -> Any:
        """`fresh` is what a new run has here. It lends what data cannot, such as a function."""
        if isinstance(kept, dict):
            return self._unpack_dict(kept, fresh)
        if isinstance(kept, list):
            items = self._unpack_items(kept, fresh)
            return deque(items, fresh.maxlen) if isinstance(fresh, deque) else items
        if isinstance(kept, set):
            return set(map(self.unpack, kept))
        if not isinstance(kept, tuple):
            return kept
        tag = kept[0] if kept else None
        if kept == LEFT_OUT:
            return fresh
        if tag == _FLOAT:
            return float(kept[1])
        if tag == _FROZEN:
            return frozenset(map(self.unpack, kept[1:]))
        if tag == _OBJECT:
            return self._unpack_object(self._classes[kept[1]], kept[2], fresh)
        if tag in (_SMALL_ARRAY, _LARGE_ARRAY):
            return self._unpack_array(*kept)
        return tuple(self._unpack_items(kept, fresh))

    def _unpack_items(self, kept: Any, fresh: Any) -> list[Any]:
        if isinstance(fresh, list | tuple) and len(fresh) == len(kept):
            return list(map(self.unpack, kept, fresh))
        return list(map(self.unpack, kept))

    def _unpack_dict(self, kept: dict[Any, Any], fresh: Any) -> dict[Any, Any]:
        fresh = fresh if isinstance(fresh, dict) else {}
        make = getattr(fresh, "default_factory", None)
        whole: dict[Any, Any] = copy.copy(fresh)
        whole.clear()
        if _DEFAULT in kept and not hasattr(fresh, "__missing__"):
            whole = defaultdict(lambda: self.unpack(kept[_DEFAULT]))
        for packed_key, value in kept.items():
            if packed_key != _DEFAULT:
                key = self.unpack(packed_key)
                is_new = make and key not in fresh
                whole[key] = self.unpack(value, make() if make and is_new else fresh.get(key))
        return whole

    def _unpack_object(self, kind: Any, held: Any, fresh: Any) -> Any:
        if issubclass(kind, enum.Enum):
            return kind[held]
        if issubclass(kind, tuple):
            return tuple.__new__(kind, map(self.unpack, held))
        made = object.__new__(kind)
        for name, value in held:
            vars(made)[name] = self.unpack(value, getattr(fresh, name, None))
        return made

    def _unpack_array(self, tag: str, *parts: Any) -> Any:
        import numpy as np

        if tag == _SMALL_ARRAY:
            return np.array(self.unpack(parts[0]), *parts[1:])
        kind, shape, text = parts
        return np.frombuffer(zlib.decompress(base64.b64decode(text)), kind).reshape(shape).copy()


def refill(old: Any, new: Any) -> Any:
    """`old` with the contents of `new`, so that whatever refers to it sees them. Or else `new`."""
    if type(old) is not type(new) or old is new:
        return new
    if isinstance(old, dict | set):
        old.clear()
        old.update(new)
    elif isinstance(old, list):
        old[:] = new
    elif hasattr(old, "ndim") and (old.shape, old.dtype) == (new.shape, new.dtype):
        old[...] = new
    else:
        return new
    return old
