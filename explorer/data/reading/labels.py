"""Text as categories: labels that look the same are the same."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.grid import Cells, blanked
from explorer.data.reading.markers import SHARED_MARKERS
from explorer.data.reading.notes import Notes, quote_all

Clashes = tuple[tuple[str, ...], ...]

_INVISIBLE = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\x{ad}\x{200b}\x{feff}]"
_ODD_SPACES = r"\p{Zs}{2,}|[^\P{Zs} ]"
SETS_NAMED = 4
_SHARED_MARKERS = pa.array(sorted(SHARED_MARKERS))


class Labels(NamedTuple):
    values: pd.Series
    clashes: Clashes


def tidy_labels(cells: Cells) -> Cells:
    """With accents composed, single ordinary spaces, and nothing invisible."""
    cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFC"), _INVISIBLE, "")
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, _ODD_SPACES, " "))


def read_labels(
    name: str, cells: Cells, missing: Collection[str], merge_case: bool, notes: Notes
) -> Labels:
    """`missing` holds the markers that the file uses among its numbers and dates."""
    coded = cells.dictionary_encode()
    levels = tidy_labels(coded.dictionary)
    markers = levels.filter(pc.is_in(levels, _SHARED_MARKERS)).unique().to_pylist()
    if gaps := [marker for marker in markers if marker in missing]:
        clause = f"{quote_all(gaps)} is read as missing, as it is among the file's numbers"
        notes.about(name, "markers among labels that are read as missing", clause)
    if kept := [marker for marker in markers if marker not in missing]:
        clause = f"{quote_all(kept)} stays a label, since no number column uses it for a gap"
        notes.about(name, "markers that stay labels", clause)
    levels = blanked(levels, pc.is_in(levels, pa.array(["", *gaps])))
    if clashes := _case_clashes(levels, coded.indices):
        outcome = "merged" if merge_case else "kept apart"
        sets = "; ".join(quote_all(group) for group in clashes[1:SETS_NAMED])
        more = f"; and {len(clashes) - SETS_NAMED:,} more" if len(clashes) > SETS_NAMED else ""
        others = f", as are {sets}{more}" if sets else ""
        clause = f"{quote_all(clashes[0])} differ only in letter case and are {outcome}{others}"
        notes.about(name, "labels that differ only in letter case", clause)
        if merge_case:
            commonest = pa.array([group[0] for group in clashes])
            groups = pc.index_in(pc.utf8_lower(levels), pc.utf8_lower(commonest))
            levels = pc.coalesce(commonest.take(groups), levels)
    return Labels(pd.Series(levels.take(coded.indices), dtype="str"), clashes)


def _case_clashes(levels: Cells, codes: pa.Int32Array) -> Clashes:
    """Groups of spellings, each with its commonest first."""
    if pc.count_distinct(pc.utf8_lower(levels)) == pc.count_distinct(levels):
        return ()
    counts = levels.take(codes).drop_null().value_counts()
    spellings = counts.field("values").take(
        pc.array_sort_indices(counts.field("counts"), order="descending")
    )
    lower = pc.utf8_lower(spellings)
    shared = lower.to_pandas().duplicated(keep=False).to_numpy()
    groups = defaultdict(list)
    for key, spelling in zip(
        lower.filter(shared).to_pylist(), spellings.filter(shared).to_pylist(), strict=True
    ):
        groups[key].append(spelling)
    return tuple(map(tuple, groups.values()))
