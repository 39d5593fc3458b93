"""Tuples and dictionaries of text, kept as arrays and decoded only where they are looked at."""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import ItemsView, Iterable, Iterator, Mapping, Sequence, ValuesView
from functools import cached_property
from itertools import chain, pairwise
from typing import Any, TypeVar

import numpy as np

from semgauge.io.cache import Arrays

Value = TypeVar("Value")

_END = b"\xff"  # no byte of UTF-8
_ERRORS = "surrogatepass"  # JSON can hold half of a pair
_SEARCHED_UP_TO = 1 / 20  # of the keys; a dictionary of them all is then the cheaper


class Packed(Sequence[Value]):
    """Stands for the tuple `whole`, which is made only if all of it is needed."""

    @abstractmethod
    def _at(self, position: int) -> Value: ...

    @abstractmethod
    def _all(self) -> Iterable[Value]: ...

    @cached_property
    def whole(self) -> tuple[Value, ...]:
        return tuple(self._all())

    def __getitem__(self, index: Any) -> Any:
        if "whole" in vars(self):
            return self.whole[index]
        chosen = range(len(self))[index]
        return tuple(map(self._at, chosen)) if isinstance(chosen, range) else self._at(chosen)

    def __iter__(self) -> Iterator[Value]:
        return iter(self.whole)

    def __add__(self, other: Iterable[Value]) -> tuple[Value, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[Value]) -> tuple[Value, ...]:
        return (*other, *self)

    def __hash__(self) -> int:
        return hash(self.whole)

    def __eq__(self, other: object) -> bool:
        return bool(self.whole == plain(other))

    def __repr__(self) -> str:
        return repr(self.whole)

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (self.whole,)


class Texts(Packed[str]):
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes, self._starts = arrays[f"{name}.bytes"].data, arrays[f"{name}.starts"].data

    @staticmethod
    def pack(name: str, texts: Iterable[str]) -> Arrays:
        joined = b"".join([text.encode(errors=_ERRORS) + _END for text in texts])
        data = np.frombuffer(joined, np.uint8)
        starts = np.append(0, np.flatnonzero(data == ord(_END)) + 1)
        return {f"{name}.bytes": data, f"{name}.starts": starts}

    def __len__(self) -> int:
        return len(self._starts) - 1

    def _at(self, position: int) -> str:
        text = self._bytes[self._starts[position] : self._starts[position + 1] - 1]
        return str(text, "utf-8", _ERRORS)

    def _all(self) -> Iterable[str]:
        return [text.decode(errors=_ERRORS) for text in bytes(self._bytes).split(_END)[:-1]]


class OptionalTexts(Texts):
    """An empty text stands for None."""

    def _at(self, position: int) -> Any:
        return super()._at(position) or None

    def _all(self) -> Iterable[Any]:
        return (text or None for text in super()._all())


class Groups(Packed[tuple[str, ...]]):
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._arrays, self._name, self._bounds = arrays, name, arrays[f"{name}.bounds"]
        self._texts = Texts(arrays, name)

    @staticmethod
    def pack(name: str, groups: Sequence[Sequence[str]]) -> Arrays:
        bounds = np.cumsum([0, *map(len, groups)])
        return {f"{name}.bounds": bounds, **Texts.pack(name, chain.from_iterable(groups))}

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def _at(self, position: int) -> tuple[str, ...]:
        group: tuple[str, ...] = self._texts[self._bounds[position] : self._bounds[position + 1]]
        return group

    def _all(self) -> Iterable[tuple[str, ...]]:
        texts = self._texts.whole
        return (texts[start:stop] for start, stop in pairwise(self._bounds.tolist()))


class Lookup(Mapping[str, Value]):
    """Stands for the dictionary `whole`. The keys are sorted."""

    def __init__(self, keys: Sequence[str], values: Sequence[Value]) -> None:
        self._keys, self._values, self._searches = keys, values, 0

    @cached_property
    def whole(self) -> dict[str, Value]:
        return dict(zip(self._keys, self._values, strict=True))

    def __getitem__(self, key: str) -> Value:
        self._searches += 1
        if self._searches > _SEARCHED_UP_TO * len(self._keys):
            return self.whole[key]
        if isinstance(key, str):
            position = bisect_left(self._keys, key)
            if position < len(self._keys) and self._keys[position] == key:
                return self._values[position]
        raise KeyError(key)

    def __len__(self) -> int:
        return len(self._keys)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def items(self) -> ItemsView[str, Value]:
        return self.whole.items()

    def values(self) -> ValuesView[Value]:
        return self.whole.values()

    def __repr__(self) -> str:
        return repr(self.whole)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self.whole,)


Kind = type[Texts] | type[Groups]


def pack_mapping(name: str, mapping: Mapping[str, Any], kind: Kind) -> Arrays:
    keys = sorted(mapping)
    values = [mapping[key] or "" for key in keys]
    return Texts.pack(f"{name}.keys", keys) | kind.pack(f"{name}.values", values)


def unpack_mapping(arrays: Arrays, name: str, kind: Kind) -> Lookup[Any]:
    return Lookup(Texts(arrays, f"{name}.keys"), kind(arrays, f"{name}.values"))


def plain(value: object) -> Any:
    return value.whole if isinstance(value, Packed | Lookup) else value
