"""The formats that hold coordinates. To add one, write a module with a `FORMAT`, and list it below."""

import re

import polars as pl

from rnasift.core.exons import badly_chained
from rnasift.core.records import conform
from rnasift.core.status import BAD_EXONS, flag
from rnasift.inputs.formats import (
    bed,
    circexplorer2,
    circexplorer2_parse,
    circrna_finder,
    ciri2,
    ciriquant,
    count_matrix,
    dcc,
    find_circ,
    genepred,
    gff3,
    gtf,
    id_list,
    knife,
    mapsplice,
    nclscan,
    nfcore_circrna,
    predcircrna,
    ptesfinder,
    uroborus,
)
from rnasift.inputs.formats.base import INTERVAL, Format, Match
from rnasift.inputs.text.names import gene_biotype, present
from rnasift.inputs.text.table import Table

FORMATS: dict[str, Format] = {
    module.FORMAT.name: module.FORMAT
    for module in (
        *(bed, gtf, gff3, genepred, count_matrix, id_list),
        *(circexplorer2, circexplorer2_parse, circrna_finder, ciri2, ciriquant, dcc, find_circ, knife, mapsplice),
        *(nclscan, nfcore_circrna, predcircrna, ptesfinder, uroborus),
    )
}
FASTA = "fasta"
FORMAT_NAMES = (FASTA, *FORMATS)

_ROWS_AT_ONCE = 50_000
_ALIASES = {"fa": FASTA, "gff": "gff3", "bed6": "bed", "bed12": "bed", "refflat": "genepred"}
_ALIASES |= {"ciri": "ciri2", "circtools": "dcc", "circexplorer": "circexplorer2", "matrix": "count_matrix"}
_HEADING = r"(?i)start|^junction$|^circ(rna)?_id$"
_FOREIGN = {
    r"@(HD|SQ|PG)\t": "SAM",
    r"@.*\n.*\n\+": "FASTQ",
    r"LOCUS +\S": "GenBank",
    r"(?i)\s*<(!doctype|html|\?xml)": "a web page",
    r"\{\\rtf": "rich text",
}


def format_name(table: Table, stated: str | None, kind: str | None = None) -> str:
    """The name of a file's format: the one that the user stated, or else the one that its content fits best."""
    text = "\n".join(table.head)
    for pattern, name in _FOREIGN.items():
        if re.match(pattern, text):
            raise table.source.error(f"this is {name}; give assembled transcripts as FASTA, or their coordinates")
    if table.comments[:1] and table.comments[0].startswith("##fileformat=VCF"):
        raise table.source.error("this is VCF; give transcripts or circles here, and variants with --snps")
    if stated:
        return _stated_name(table, stated)
    matches = {name: format.recognise(table) for name, format in FORMATS.items()}
    if kind == "linear":
        matches = _for_transcripts(matches)
    best = [name for name, match in matches.items() if match == max(*matches.values(), Match.MAYBE)]
    if table.head and table.head[-1].lstrip().startswith(">") and not (best and table.separator == "\t"):
        return FASTA
    if len(best) > 1:
        raise table.source.error(f"this could be {' or '.join(best)}; say which with --format, or in the sample sheet")
    if not best and not is_empty(table):
        raise table.source.error(
            f"{(' '.join(table.first) or table.head[0])[:60]!r} is in no known format; FASTA needs '>' headers, "
            "and an annotation, BED or a circRNA caller's table a start and an end in their usual columns",
            table.first_line,
        )
    return best[0] if best else "bed" if table.head or table.comments else FASTA


def _for_transcripts(matches: dict[str, Match]) -> dict[str, Match]:
    """BED with a column of numbers has the layout of a count matrix, and stays BED."""
    others = {name: match for name, match in matches.items() if match and FORMATS[name].kind != "either"}
    if not others:
        return {"id_list": matches["id_list"]}
    return others if FORMATS[max(others, key=others.__getitem__)].kind == "linear" else matches


def is_empty(table: Table) -> bool:
    """Whether a file holds no more than comments and a header."""
    return not table.head or (not table.first and any(re.search(_HEADING, name) for name in table.header))


def read_intervals(table: Table, format: Format) -> pl.DataFrame:
    """All of a file's records, with the columns of INTERVAL."""
    if is_empty(table):
        return pl.DataFrame(schema=INTERVAL)
    if not table.first:
        raise table.source.error(f"no line has the coordinates of {format.name}; check --format")
    parts = (part for rows in format.read(table) for part in conform(rows, INTERVAL).iter_slices(_ROWS_AT_ONCE))
    return pl.concat([INTERVAL.to_frame(), *map(tidy, parts)])


def tidy(intervals: pl.DataFrame) -> pl.DataFrame:
    """One spelling for strands, biotypes and missing names, and a status for broken exons."""
    strand, name = pl.col("strand"), pl.col("id").str.extract(r"\S+", 0)
    intervals = intervals.with_columns(
        present(pl.col("gene_id", "gene_name", "biotype").str.replace_all(r"[\t\r\n]", " ")),
        strand=pl.when(strand.is_in(["+", "-"])).then(strand),
    )
    broken = pl.lit(badly_chained(intervals))
    return intervals.with_columns(
        pl.when(~broken).then(pl.col("exon_starts", "exon_ends")),
        id=pl.when(name != ".").then(name),
        biotype=gene_biotype(pl.col("biotype")),
        status=flag((BAD_EXONS, broken)),
    )


def named(intervals: pl.DataFrame, chrom: str = "chrom") -> pl.DataFrame:
    """Rows without an id get their coordinates for one."""
    place = pl.format("{}:{}-{}:{}", chrom, "start", "end", pl.col("strand").fill_null("."))
    return intervals.with_columns(pl.col("id").fill_null(place))


def _stated_name(table: Table, stated: str) -> str:
    spellings = {name.replace("_", ""): name for name in FORMAT_NAMES} | _ALIASES
    if name := spellings.get(re.sub(r"[\W_]", "", stated.lower())):
        return name
    raise table.source.error(f"there is no format {stated!r}; choose from {', '.join(FORMAT_NAMES)}")
