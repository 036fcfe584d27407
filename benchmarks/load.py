"""A class at once: how long a page takes among many visitors, against a visitor alone.

Each visitor acts every 4 seconds. One action in five takes a seed that nobody else has, and so
needs new data and a new fit; the others step through that fit. Each fit is on the next page.
"""

import argparse
import asyncio
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import count

import numpy as np
import psutil

from benchmarks.crowd import FAILURES, classroom, cpu_seconds, guest

PACE = 4.0  # seconds
ROUND = 5  # actions, of which the first needs a fit
PAGES = (
    "grow?",
    "partitions?",
    "pruning?",
    "regression?",
    "forest?",
    "boosting?",
    "histogram?lesson=leaves&",
    "compare?",
)
_seeds = count(1)


def links(visitor: int) -> Iterator[str]:
    """Visitors start at different points of a round, on a fit that all share."""
    page = visitor // ROUND
    for step in range(visitor % ROUND + 1):
        yield f"{PAGES[page % len(PAGES)]}seed=0&step={step + 1}"
    while True:
        page, seed = page + 1, next(_seeds)
        for step in range(ROUND):
            yield f"{PAGES[page % len(PAGES)]}seed={seed}&step={step + 1}"


async def warm_up(url: str) -> None:
    async with guest(url) as visitor:
        for page in PAGES:
            await visitor.open(f"{page}seed=0", patience=600)


async def alone(url: str, server: psutil.Process, laps: int) -> list[float]:
    """Also prints the server's processor time for each kind of action."""
    times, costs, path = [], defaultdict[tuple[str, bool], list[float]](list), links(0)
    async with guest(url) as visitor:
        await visitor.open(next(path))
        for action in range(laps * len(PAGES) * ROUND):
            before = cpu_seconds(server)
            times.append(await visitor.open(link := next(path)))
            costs[link.partition("?")[0], action % ROUND == 0].append(cpu_seconds(server) - before)
    print(f"{'processor time':<16}{'a step':>10}{'a new fit':>12}")
    for name in (page.partition("?")[0] for page in PAGES):
        step, fit = (1000 * np.mean(costs[name, fits]) for fits in (False, True))
        print(f"/{name:<15}{step:>7.0f} ms{fit:>9.0f} ms", flush=True)
    return times


async def together(
    urls: list[str], visitors: int, seconds: float
) -> tuple[list[float], Counter[str]]:
    """A visitor who falls behind acts again at once. One who meets a failure leaves."""
    times, failures, began = [], Counter[str](), time.monotonic()

    async def attend(number: int) -> None:
        due, path = began + random.Random(number).uniform(0, PACE), links(number)
        await asyncio.sleep(due - began)
        try:
            async with guest(urls[number % len(urls)]) as visitor:
                while max(due, time.monotonic()) < began + seconds:
                    await asyncio.sleep(due - time.monotonic())
                    times.append(await visitor.open(next(path)))
                    due += PACE
        except FAILURES as failure:
            failures[repr(failure)] += 1

    await asyncio.gather(*map(attend, range(visitors)))
    return times, failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--laps", type=int, default=3, help="of all pages, by the lone visitor")
    parser.add_argument("--workers", type=int, default=1, help="servers that share the visitors")
    given = parser.parse_args()
    with ExitStack() as stack:
        servers = dict(stack.enter_context(classroom()) for _ in range(given.workers))
        for url in servers:
            asyncio.run(warm_up(url))
        lone = asyncio.run(alone(url, servers[url], given.laps))
        before = sum(map(cpu_seconds, servers.values()))
        many, failures = asyncio.run(together([*servers], given.visitors, given.seconds))
        spent = sum(map(cpu_seconds, servers.values())) - before
    for name, times in (("alone", lone), (f"{given.visitors} visitors", many)):
        median, p95 = 1000 * np.percentile(times, [50, 95])
        print(f"{name:<16}{len(times):>5} actions  median {median:>6.0f} ms  p95 {p95:>6.0f} ms")
    ratio = np.percentile(many, 95) / np.percentile(lone, 95)
    print(f"p95 is {ratio:.1f}× a lone visitor's, with {failures.total()} failures")
    print(f"an action in the crowd took {1000 * spent / len(many):.0f} ms of processor time")
    if failures:
        raise SystemExit("\n".join(f"{n} × {failure}" for failure, n in failures.items()))


if __name__ == "__main__":
    main()
