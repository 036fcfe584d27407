"""A property that is worked out when it is first read, and then kept."""

from collections.abc import Callable
from threading import Lock
from typing import Any, Generic, TypeVar, cast

Value = TypeVar("Value")


class lazy(Generic[Value]):
    """Threads that read it of one object share the work, and readers of other objects do not wait.

    `functools.cached_property` has one lock for all objects in Python 3.11, so one visitor's large
    table would hold up the class. From 3.12 it has none, so every visitor would do the work again.
    """

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__
        self._locks: dict[int, Lock] = {}

    def __get__(self, instance: object, owner: type | None = None) -> Value:
        if instance is None:
            return cast(Value, self)
        kept = vars(instance)  # which Python looks in first from now on
        try:
            with self._locks.setdefault(id(instance), Lock()):
                if self._name not in kept:
                    kept[self._name] = self._compute(instance)
        finally:
            self._locks.pop(id(instance), None)
        return kept[self._name]
