"""Ending a call that takes too long."""

import threading
import time
from collections.abc import Callable

_LONGEST_SLEEP = 1.0  # seconds, so that the thread soon ends after the last call


class Watchdog:
    """For one call after another. A timer for each would cost more than sending the call does."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._watched: tuple[float, Callable[[], object]] | None = None
        self._wakes_at: float | None = None  # None while there is no thread

    def start(self, seconds: float, give_up: Callable[[], object]) -> None:
        due = time.monotonic() + seconds
        with self._changed:
            self._watched = due, give_up
            if self._wakes_at is None:
                self._wakes_at = due
                threading.Thread(target=self._watch, daemon=True).start()
            elif due < self._wakes_at:
                self._changed.notify()

    def stop(self) -> bool:
        """False if it has given up already."""
        with self._changed:
            watched, self._watched = self._watched, None
        return watched is not None

    def _watch(self) -> None:
        with self._changed:
            while self._watched:
                due, give_up = self._watched
                if (now := time.monotonic()) >= due:
                    self._watched = None
                    give_up()
                else:
                    self._wakes_at = min(due, now + _LONGEST_SLEEP)
                    self._changed.wait(self._wakes_at - now)
            self._wakes_at = None
