"""Values that cross between processes and runs."""

import pickle
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Packed(Generic[T]):
    """A value that is pickled at most once and unpickled at most once, however often it is stored again."""

    def __init__(self, value: T | None, data: bytes = b"") -> None:
        self._value, self._data = value, data

    @property
    def value(self) -> T:
        return self.load()

    @property
    def unloaded_size(self) -> int:
        return len(self._data) if self._value is None else 0

    def load(self) -> T:
        if self._value is None:
            self._value = pickle.loads(self._data)
        return self._value

    def take(self) -> T:
        """For a value that will not be stored again, and so need not keep its pickle."""
        value, self._data = self.load(), b""
        return value

    def __reduce__(self) -> tuple[Any, ...]:
        self._data = self._data or pickle.dumps(self._value, pickle.HIGHEST_PROTOCOL)
        return Packed, (None, self._data)
