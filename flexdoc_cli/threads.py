"""Use every core without letting the number of cores change a result.

Work is cut into pieces by its size alone, each piece runs on one thread (Numba kernels with
`nogil=True`, or single-threaded BLAS), and results come back in order.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_limit: ContextVar[int | None] = ContextVar("thread_limit", default=None)


def thread_count() -> int:
    """How many threads the calling code may use."""
    if limit := _limit.get():
        return limit
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def thread_limit(count: int | None) -> Iterator[None]:
    """Use at most `count` threads inside the block; None keeps the present limit."""
    token = _limit.set(min(count or thread_count(), thread_count()))
    try:
        yield
    finally:
        _limit.reset(token)


@contextmanager
def serial_blas() -> Iterator[None]:
    """Keep BLAS and OpenMP on one thread, as their sums depend on how many they use."""
    from threadpoolctl import threadpool_limits

    with threadpool_limits(limits=1):
        yield


def row_blocks(n_rows: int, size: int) -> list[slice]:
    """Consecutive slices of at most `size` rows."""
    return [slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size)]


def map_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """`function` of each item, in order. Calls nested inside `function` run serially."""
    pieces = list(items)
    count = thread_count()
    if count == 1 or len(pieces) < 2:
        return [function(piece) for piece in pieces]
    return list(_pool(count, os.getpid()).map(function, pieces))


@cache
def _pool(count: int, process: int) -> ThreadPoolExecutor:
    # Keyed by process because a forked child inherits the pool but not its threads.
    return ThreadPoolExecutor(count, "flexdoc", initializer=lambda: _limit.set(1))
