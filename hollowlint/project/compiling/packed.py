"""Values that cross between processes and runs."""

import pickle
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Packed(Generic[T]):
    """A value that stays pickled until it is used, however often it is stored or passed on."""

    def __init__(self, value: T | None, data: bytes = b"") -> None:
        self._value, self._data = value, data

    @property
    def value(self) -> T:
        return self.load()

    @property
    def unloaded_size(self) -> int:
        return len(self._data)

    def load(self) -> T:
        if self._value is None:
            self._value, self._data = pickle.loads(self._data), b""
        return self._value

    def __reduce__(self) -> tuple[Any, ...]:
        return Packed, (None, self._data or pickle.dumps(self._value, pickle.HIGHEST_PROTOCOL))
