"""The server's memory while visitors keep arriving, uploading, fitting and leaving."""

import argparse
import asyncio
import time
from collections import Counter
from itertools import islice

import numpy as np
import pandas as pd
import psutil

from benchmarks.crowd import FAILURES, classroom, guest
from benchmarks.load import links, warm_up

ROWS, COLUMNS = 10_000, 12
UPLOADS_A_VISIT = 3
OWN_PAGES = ("grow", "partitions", "pruning", "boosting")
SAMPLES = 20


def table(seed: int) -> bytes:
    X = np.random.default_rng(seed).normal(size=(ROWS, COLUMNS)).round(4)
    frame = pd.DataFrame(X).add_prefix("x")
    frame["label"] = np.where(X[:, 0] * X[:, 1] + X[:, 2] > 0, "yes", "no")
    return frame.to_csv(index=False).encode()


async def keep_visiting(url: str, number: int, done: Counter[str]) -> None:
    path, content = links(number), table(number)
    while True:
        try:
            async with guest(url) as visitor:
                for upload in range(UPLOADS_A_VISIT):
                    await visitor.upload(f"table{upload}.csv", content)
                    done["uploads"] += 1
                    for link in (*(f"{page}?data=upload" for page in OWN_PAGES), *islice(path, 5)):
                        await visitor.open(link, patience=60)
                        done["pages"] += 1
        except FAILURES as failure:
            done["failures"] += 1
            print(repr(failure))
            await asyncio.sleep(1)


async def soak(url: str, server: psutil.Process, visitors: int, seconds: float) -> None:
    done, megabytes, began = Counter[str](failures=0), [], time.monotonic()
    tasks = [asyncio.create_task(keep_visiting(url, number, done)) for number in range(visitors)]
    for _ in range(SAMPLES):
        await asyncio.sleep(seconds / SAMPLES)
        megabytes.append(server.memory_info().rss / 2**20)
        counts = ", ".join(f"{n:,} {what}" for what, n in done.items())
        print(f"{time.monotonic() - began:>5.0f} s{megabytes[-1]:>7.0f} MB   {counts}", flush=True)
    for task in tasks:
        task.cancel()
    quarters = np.reshape(megabytes, (4, -1)).mean(axis=1)
    print("mean of each quarter:", ", ".join(f"{mean:.0f} MB" for mean in quarters))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=4, help="each acts without a pause")
    parser.add_argument("--minutes", type=float, default=10)
    given = parser.parse_args()
    with classroom() as (url, server):
        asyncio.run(warm_up(url))
        asyncio.run(soak(url, server, given.visitors, 60 * given.minutes))


if __name__ == "__main__":
    main()
