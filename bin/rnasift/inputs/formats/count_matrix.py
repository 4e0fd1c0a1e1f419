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
_SAMPLE_HEADING = r"(?i)sample(_?(id|name))?"
# In a table with such a column, the other numbers are not known to be samples' reads.
_STATISTIC = re.compile(
    r"(^|[\W_])(score|ratio|tpm|fpkm|rpkm|cpm|mean|[pq][\W_]?val(ue)?|padj|fdr)($|[\W_])"
    r"|^(log2?f|basemean|thick|block|junctiontype|stat$)",
    re.IGNORECASE,
)
# A heading made of these words alone describes a circle: `exonCount` does, and the sample `exon_KO` does not.
_PROPERTY = "len|length|width|size|span|gc|start|end|stop|type|exons?|entrez|id|total|sum|fsj|linear|uniq|unique"
_QUALIFIER = "n|num|number|of|counts?|reads?|spliced|genomic|mature|seq|circ|rna|gene|host|nt|bp|content"
_PROPERTY_HEADING = re.compile(rf"(({_QUALIFIER})[\W_]*)*({_PROPERTY})([\W_]*({_QUALIFIER}|{_PROPERTY}))*", re.I)
_NEGATIVE = re.compile(rf"-{_ESTIMATE}")


def recognise(table: Table) -> Match:
    is_measured = any(
        _STATISTIC.search(heading) or any(map(_NEGATIVE.fullmatch, _values(table, column)))
        for column, heading in _other_columns(table).items()
        if any(re.fullmatch(f"-?{_ESTIMATE}", value) for value in _values(table, column))
    )
    return Match.HEADED if _sample_columns(table) and not is_measured else Match.NO


def samples(table: Table) -> list[str]:
    headings = _headings(table)
    return [headings[column - 1] for column in _sample_columns(table)]


def read(table: Table) -> Iterator[pl.DataFrame]:
    """A row for each circle and `column` in which it has reads."""
    counts = {f"count{index}": column for index, column in enumerate(_sample_columns(table))}
    if not counts:
        raise table.source.error("no column is headed by a sample's name and holds reads; check --format")
    numeric = _numeric_columns(table)
    texts = (name for column, name in _other_columns(table).items() if column not in numeric)
    if any(re.fullmatch(_SAMPLE_HEADING, name) for name in texts):
        raise table.source.error("its rows name their samples; give each sample a column of reads, or its own file")
    if others := [name for column, name in numeric.items() if column not in counts.values()]:
        table.source.note(f"These columns are not taken for samples: {', '.join(others)}. Rename any that is one.")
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


def _values(table: Table, column: int) -> list[str]:
    return [row[column - 1] for row in table.first_rows if column <= len(row) and row[column - 1] not in _MISSING]


def _other_columns(table: Table) -> dict[int, str]:
    """The headings of the columns after a circle's place, or none if the table does not start with one."""
    by_id, headings = table.looks_like({1: PLACE_ID}), _headings(table)
    by_ends = re.fullmatch(r"(?i).*start,.*(end|stop)", ",".join(headings[1:3]))
    if len(headings) != len(table.first) or not (by_id or by_ends):
        return {}
    return {column: name for column, name in enumerate(headings, 1) if name and column > (1 if by_id else 3)}


def _numeric_columns(table: Table) -> dict[int, str]:
    # Beside plain coordinates only whole numbers are taken for reads, as fractions could be any measurement.
    number = re.compile(_ESTIMATE if table.looks_like({1: PLACE_ID}) else _COUNT)
    return {
        column: name
        for column, name in _other_columns(table).items()
        if 2 * sum(not number.fullmatch(value) for value in _values(table, column)) <= len(_values(table, column))
        and not re.fullmatch("|".join(_DESCRIBING.values()), name, re.IGNORECASE)
    }


def _sample_columns(table: Table) -> list[int]:
    numeric = _numeric_columns(table).items()
    return [column for column, name in numeric if not (_PROPERTY_HEADING.fullmatch(name) or _STATISTIC.search(name))]


FORMAT = Format("count_matrix", "either", recognise, read, numbering_varies=True, samples=samples)
