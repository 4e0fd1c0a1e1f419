"""Circles by samples, as DCC, CIRI3, CIRIquant and nf-core/circrna write them. Each column of reads is a sample."""

import re
from collections.abc import Iterator

import polars as pl

from rnasift.inputs.formats.base import Format, Match, located, quantity
from rnasift.inputs.formats.id_list import placed_by_id
from rnasift.inputs.text.place_ids import PLACE_ID
from rnasift.inputs.text.table import Table

_MISSING = ("NA", "NaN", "nan", "")
_COUNT = r"\d[\d,]*(\.0+)?|\d(\.\d+)?e\+\d+"
_ESTIMATE = r"[\d.,]+([eE][-+]\d+)?"
_DESCRIBING = {"strand": "strand", "id": "id|name|circ(rna)?_?id", "gene_name": "gene|(gene_?)?symbol|gene_name"}
# A table with such a column describes its rows, and its other numbers are not known to be samples' reads.
_NO_SAMPLE = re.compile(
    r"(^|[\W_])(score|len(gth)?|width|size|span|gc|start|end|stop|type|ratio|exons?|tpm|fpkm|rpkm|cpm|mean|stat"
    r"|[pq][\W_]?val(ue)?|padj|fdr)($|[\W_])|^(log2?f|basemean|thick|block|junctiontype)",
    re.IGNORECASE,
)


def recognise(table: Table) -> Match:
    return Match.HEADED if _sample_columns(table) else Match.NO


def samples(table: Table) -> list[str]:
    return [_headings(table)[column - 1] for column in _sample_columns(table)]


def read(table: Table) -> Iterator[pl.DataFrame]:
    """A row for each circle and `column` in which it has reads."""
    counts = {f"count{index}": column for index, column in enumerate(_sample_columns(table))}
    if not counts:
        raise table.source.error("no column is headed by a sample's name and holds reads; check `format`")
    by_id = table.looks_like({1: PLACE_ID})
    place = {"id": 1} if by_id else {"chrom": 1, "start": 2, "end": 3}
    described = {
        name: column
        for name, pattern in _DESCRIBING.items()
        for column, heading in enumerate(_headings(table), 1)
        if re.fullmatch(pattern, heading, re.IGNORECASE)
    }
    first_base = int(_headings(table)[:3] == ["Chr", "Start", "End"])  # DCC's spelling
    unseen = 0
    for block in table.rows(**described | place, **counts):
        rows = placed_by_id(table, block) if by_id else located(table, block, first_base)
        cells = _cells(table, rows, list(counts))
        unseen += rows.height - cells["row"].n_unique()
        yield rows.drop(*counts)[cells["row"]].hstack(cells.select("column", "reads"))
    if unseen:
        table.source.note(f"Left out {unseen:,} rows that have no reads in any sample.")


def _cells(table: Table, rows: pl.DataFrame, columns: list[str]) -> pl.DataFrame:
    """The `row`, `column` and `reads` of each count above 0."""
    text, reads = pl.col("value"), pl.col("reads")
    cells = (
        rows.with_row_index("row")
        .unpivot(columns, index=["row", "line"])
        .filter(text != "0", ~text.is_in(_MISSING))
        .with_columns(reads=quantity(text))
    )
    table.refuse(cells, reads.is_null() | (reads < 0), "a count is not a number of reads; mend or remove the line")
    column = pl.col("variable").str.strip_prefix("count").cast(pl.UInt32)
    return cells.filter(reads > 0).select("row", "reads", column=column)


def _headings(table: Table) -> list[str]:
    headings = table.headings()
    return ["id", *headings] if len(headings) == len(table.first) - 1 else headings  # R heads no row names


def _sample_columns(table: Table) -> list[int]:
    by_id, headings = table.looks_like({1: PLACE_ID}), _headings(table)
    by_ends = re.fullmatch(r"(?i).*start,.*(end|stop)", ",".join(headings[1:3]))
    if len(headings) != len(table.first) or not (by_id or by_ends):
        return []
    # Beside plain coordinates only whole numbers are taken for reads, as fractions could be any measurement.
    number = re.compile(_ESTIMATE if by_id else _COUNT)
    columns = []
    for at in range(1 if by_id else 3, len(headings)):
        values = [row[at] for row in table.first_rows if at < len(row) and row[at] not in _MISSING]
        if _NO_SAMPLE.search(headings[at]) and any(map(number.fullmatch, values)):
            return []
        is_described = re.fullmatch("|".join(_DESCRIBING.values()), headings[at], re.IGNORECASE)
        if (
            headings[at]
            and not is_described
            and 2 * sum(not number.fullmatch(value) for value in values) <= len(values)
        ):
            columns.append(at + 1)
    return columns


FORMAT = Format("count_matrix", "either", recognise, read, numbering_varies=True, samples=samples)
