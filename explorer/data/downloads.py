"""Two larger tables that scikit-learn downloads on request, and then keeps on disk."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
from sklearn import datasets

from explorer.data.dataset import Table

KDD_ROWS = 100_000


@dataclass(frozen=True)
class Download:
    title: str
    read: Callable[[bool], Table]  # scikit-learn's fetcher, told whether it may download
    cache: str  # the file, in scikit-learn's folder, whose presence stops it from downloading
    good_for: str
    credit: str

    @property
    def path(self) -> Path:
        return Path(datasets.get_data_home(), self.cache)

    def fetch(self, download: bool) -> Table:
        """The table from disk. One that is absent or damaged is downloaded, or else is an error."""
        if download and self.path.exists():
            with suppress(Exception):  # unpickling a damaged file can raise nearly anything
                return self.read(False)
            self.path.unlink()
        return self.read(download)

    def bytes_arrived(self) -> int:
        """The size of the newest file that scikit-learn is part-way through downloading, or 0."""
        try:
            parts = [part.stat() for part in self.path.parent.glob("*.part_*")]
        except OSError:  # it was finished between the listing and the look
            return 0
        return max(parts, key=lambda part: part.st_mtime).st_size if parts else 0


def kddcup99(download: bool) -> Table:
    bunch = datasets.fetch_kddcup99(download_if_missing=download, n_retries=1)
    # Every cell arrives as a Python object, text as bytes, and each label with a full stop.
    frame = pd.DataFrame(bunch.data, columns=bunch.feature_names).assign(label=bunch.target)
    frame = frame.sample(
        min(KDD_ROWS, len(frame)), random_state=0, ignore_index=True
    ).infer_objects()
    for name in frame.select_dtypes(exclude="number"):
        frame[name] = frame[name].map(bytes.decode)
    y = frame.pop("label").str.removesuffix(".")
    return Table(frame, y, noun="connection", plane=("count", "srv_count"))


def california(download: bool) -> Table:
    bunch = datasets.fetch_california_housing(
        download_if_missing=download, as_frame=True, n_retries=1
    )
    units = {"MedHouseVal": "$100,000", "MedInc": "$10,000"}
    plane = ("Longitude", "Latitude")
    return Table(bunch.data, bunch.target, True, noun="district", units=units, plane=plane)


DOWNLOADS = {
    "kddcup99": Download(
        "KDD Cup 99",
        kddcup99,
        "kddcup99_10-py3/samples",
        f"{KDD_ROWS:,} network connections drawn at random, each normal or one kind of attack.",
        "Stolfo and others (1999), UCI repository.",
    ),
    "california_housing": Download(
        "California housing",
        california,
        "cal_housing_py3.pkz",
        "House values by district, which a tree on longitude and latitude turns into a map.",
        "Pace and Barry (1997), from the 1990 US census.",
    ),
}
