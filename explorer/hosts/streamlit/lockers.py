"""What visitors have left with the server, kept while they are away, within a time and a budget."""

from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from explorer.views.memory import weigh


@dataclass
class Locker:
    """One tab's things. They are replaced and never changed, so a copied tab can share them."""

    session: str  # the connection that uses it
    things: dict[str, Any] = field(default_factory=dict)
    left_at: float | None = None  # when its session was first found gone
    nbytes: int = 0  # weighed at that time


class Lockers:
    """Each is opened by a token that cannot be guessed, which only its tab is told."""

    def __init__(self, seconds: float, budget: int, is_connected: Callable[[str], bool]) -> None:
        """The `seconds` and the `budget` of bytes apply to the lockers of those who are away."""
        self._seconds, self._budget, self._is_connected = seconds, budget, is_connected
        self._lock, self._by_token = Lock(), dict[str, Locker]()

    def __getitem__(self, token: str) -> dict[str, Any]:
        """The things behind a token: none if it is unknown, or has been cleared away."""
        locker = self._by_token.get(token)
        return locker.things if locker else {}

    def put(self, token: str, session: str, things: dict[str, Any]) -> None:
        """Add to the locker behind a token, which is made if there is none."""
        with self._lock:
            self._by_token[token] = Locker(session, self[token] | things)

    def move(self, earlier: str, token: str, session: str) -> None:
        """Put any things from an earlier token behind a new one.

        A tab that is duplicated brings the first one's token along, which then keeps its things.
        """
        if (locker := self._by_token.get(earlier)) is None or earlier == token:
            return
        self.put(token, session, locker.things)
        if not self._is_connected(locker.session):
            with self._lock:
                self._by_token.pop(earlier, None)

    def clear_away(self, now: float) -> bool:
        """Drop lockers left too long, then the heaviest until the rest fit. Tells if any went."""
        with self._lock:
            away = {}
            for token, locker in self._by_token.items():
                if self._is_connected(locker.session):
                    locker.left_at = None
                    continue
                if locker.left_at is None:
                    locker.left_at, locker.nbytes = now, weigh(locker.things).total
                away[token] = (now - locker.left_at > self._seconds, locker.nbytes)
            room, dropped = self._budget, []
            for token in sorted(away, key=away.__getitem__):
                expired, nbytes = away[token]
                if expired or (room := room - nbytes) < 0:
                    dropped.append(self._by_token.pop(token))
        return bool(dropped)
