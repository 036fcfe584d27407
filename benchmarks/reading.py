"""`read_table`'s time as a multiple of plain `pandas.read_csv`'s, and the peak memory of each."""

import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.data.reading import read_table

SECONDS_A_CASE = 1.0
TEXT_COLUMNS = 4
RUSAGE_UNITS_A_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Case:
    rows: int
    columns: int
    separator: str = ","
    decimal: str = "."


CASES = (
    Case(300, 8),
    Case(20_000, 20),
    Case(1_000, 2_000),
    Case(500_000, 40),
    Case(500_000, 40, ";", ","),
)


def write(case: Case, path: Path) -> None:
    rng = np.random.default_rng(0)
    numbers = rng.normal(size=(case.rows, case.columns - TEXT_COLUMNS)).round(5)
    frame = pd.DataFrame(numbers).add_prefix("x")
    for i in range(TEXT_COLUMNS):
        frame[f"city {i}"] = rng.choice(["Málaga", "Oslo", "Zürich"], case.rows)
    frame.to_csv(path, index=False, sep=case.separator, decimal=case.decimal)


def measure(read: Callable[[], object]) -> tuple[float, float]:
    """The best time in seconds, and this process's peak in megabytes after the first read."""
    times: list[float] = []
    while sum(times) < SECONDS_A_CASE:
        start = time.perf_counter()
        read()
        times.append(time.perf_counter() - start)
        if len(times) == 1:
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / RUSAGE_UNITS_A_MEGABYTE
    return min(times), peak


def apart(work: Callable[..., Any], *arguments: object) -> Any:
    """In a new process, since a process's peak memory never falls."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def main() -> None:
    print("| Table | File | `read_table` | Time ÷ pandas' | Peak | pandas' peak |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for case in CASES:
            apart(write, case, path)
            plain = partial(pd.read_csv, path, sep=case.separator, decimal=case.decimal)
            ours, our_peak = apart(measure, partial(read_table, path))
            theirs, their_peak = apart(measure, plain)
            style = ", decimal commas" if case.decimal == "," else ""
            print(
                f"| {case.rows:,} × {case.columns:,}{style} | {path.stat().st_size / 2**20:.2f} MB "
                f"| {ours:.3f} s | {ours / theirs:.1f} "
                f"| {our_peak:,.0f} MB | {their_peak:,.0f} MB |"
            )


if __name__ == "__main__":
    main()
