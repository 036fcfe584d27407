"""Text as categories: labels that look the same are the same."""

from collections import defaultdict
from collections.abc import Collection

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from explorer.data.reading.cell_kinds import SHARED_MARKERS
from explorer.data.reading.grid import Cells, blanked
from explorer.data.reading.notes import Clashes, Notes, quote_all
from explorer.data.reading.options import Options

_INVISIBLE = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f\x{ad}\x{200b}\x{feff}]"
_ODD_SPACES = r"\p{Zs}{2,}|[^\P{Zs} ]"
SETS_NAMED = 4


def tidy_labels(cells: Cells) -> Cells:
    """The cells with accents composed, single ordinary spaces, and nothing invisible."""
    cells = pc.replace_substring_regex(pc.utf8_normalize(cells, "NFC"), _INVISIBLE, "")
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, _ODD_SPACES, " "))


def read_labels(name: str, cells: Cells, options: Options, notes: Notes) -> pd.Series:
    """The column as tidy text. Read numbers and dates first, since their markers count here."""
    coded = cells.dictionary_encode()
    levels = tidy_labels(coded.dictionary)
    gaps = _find_gaps(name, levels, options.missing, notes)
    levels = blanked(levels, pc.is_in(levels, pa.array(["", *gaps])))
    if clashes := _case_clashes(levels, coded.indices):
        notes.case_clashes[name] = clashes
        outcome = "merged" if options.merge_case else "kept apart"
        sets = "; ".join(quote_all(group) for group in clashes[1:SETS_NAMED])
        more = f"; and {len(clashes) - SETS_NAMED:,} more" if len(clashes) > SETS_NAMED else ""
        others = f", as are {sets}{more}" if sets else ""
        way = "letter case" if len(set(map(str.lower, clashes[0]))) == 1 else "how they are typed"
        clause = f"{quote_all(clashes[0])} differ only in {way} and are {outcome}{others}"
        notes.about(name, "labels that differ only in how they are typed", clause)
        if options.merge_case:
            commonest = pa.array([group[0] for group in clashes])
            groups = pc.index_in(_folded(levels), _folded(commonest))
            levels = pc.coalesce(commonest.take(groups), levels)
    return pd.Series(levels.take(coded.indices), dtype="str")


def _find_gaps(name: str, levels: Cells, chosen: Collection[str] | None, notes: Notes) -> list[str]:
    """The labels that stand for a missing value."""
    known = pa.array(sorted(SHARED_MARKERS.union(chosen or ())))
    markers = levels.filter(pc.is_in(levels, known)).unique().to_pylist()
    gaps = [marker for marker in markers if marker in (notes.missing if chosen is None else chosen)]
    notes.doubtful_cells.update(markers)
    notes.missing.update(gaps)
    if gaps:
        reason = ", as it is among the file's numbers" if chosen is None else ""
        clause = f"{quote_all(gaps)} is read as missing{reason}"
        notes.about(name, "markers among labels that are read as missing", clause)
    if chosen is None and (kept := [marker for marker in markers if marker not in gaps]):
        clause = f"{quote_all(kept)} stays a label, since no number column uses it for a gap"
        notes.about(name, "markers that stay labels", clause)
    return gaps


def _folded(labels: Cells) -> Cells:
    """The labels in lower case and ordinary width, and without a closing full stop."""
    return pc.utf8_rtrim(pc.utf8_lower(pc.utf8_normalize(labels, "NFKC")), ".")


def _case_clashes(levels: Cells, codes: pa.Int32Array) -> Clashes:
    """Groups of spellings, each with its commonest first."""
    if pc.count_distinct(_folded(levels)) == pc.count_distinct(levels):
        return ()
    counts = levels.take(codes).drop_null().value_counts().sort("descending", by="counts")
    spellings, groups = counts.field("values"), defaultdict(list)
    shared = spellings.filter(_folded(spellings).to_pandas().duplicated(keep=False).to_numpy())
    for key, spelling in zip(_folded(shared).to_pylist(), shared.to_pylist(), strict=True):
        groups[key].append(spelling)
    return tuple(map(tuple, groups.values()))
