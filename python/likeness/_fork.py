"""Makes a fork wait for the calls under way, so that no child inherits a locked library."""

import os
import threading
import weakref

_gate = threading.RLock()
_locks: "weakref.WeakSet[threading.RLock]" = weakref.WeakSet()
_held: "list[threading.RLock]" = []
_own = threading.local()


def call_lock() -> "threading.RLock":
    """The lock that this thread holds while it is in the library without the GIL."""
    with _gate:
        if not hasattr(_own, "lock"):
            _own.lock = threading.RLock()
            _locks.add(_own.lock)
        lock: threading.RLock = _own.lock
        return lock


def _before_fork() -> None:
    _gate.acquire()
    _held.append(_gate)
    for lock in list(_locks):
        lock.acquire()
        _held.append(lock)


def _after_fork() -> None:
    # The gate goes last, and once it has, another fork may fill the list.
    for _ in range(len(_held)):
        _held.pop().release()


os.register_at_fork(before=_before_fork, after_in_parent=_after_fork, after_in_child=_after_fork)
