"""From FASTA to records: the kind, what the headers and the annotation add, and the tails cut off."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from rnasift.core.records import conform
from rnasift.core.species import HUMAN
from rnasift.core.status import final_status
from rnasift.inputs.opened import References
from rnasift.inputs.resolving.kinds import kind_of_intervals, kind_of_sequences, refuse_sign, sign_in_names
from rnasift.inputs.resolving.placed_sequences import placed_circles, places_named
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.resolving.transcripts import join_sequences
from rnasift.inputs.text.fasta import read_fasta
from rnasift.inputs.text.names import header_fields
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.species import check_human_headers
from rnasift.inputs.text.tails import cut_tails, find_tails


def sequence_records(
    source: Source, stated_kind: str | None, references: References, reading: Reading
) -> Iterator[pl.DataFrame]:
    kind, tails, placed = stated_kind, 0, 0
    joined: Counter[str | None] = Counter()
    for table in read_fasta(source):
        if reading.species == HUMAN:
            check_human_headers(source, table["header"])
        kind = kind or _kind(source, table, references, reading)
        if kind == "linear" and not stated_kind:
            refuse_sign(source, sign_in_names(source, table["id"]))
        records = conform(table.hstack(header_fields(table["header"]))).with_columns(
            kind=pl.lit(kind),
            evidence=pl.when(pl.col("sequence").is_not_null()).then(pl.lit("sequence")),
            biotype_source=pl.when(pl.col("biotype").is_not_null()).then(pl.lit("header")),
        )
        records = find_tails(records, reading.either_strand)
        if references.annotation:
            records = join_sequences(records, references.annotation)
        if kind == "linear":
            records = cut_tails(records)
            tails += int((records["polya_tail"] > 0).sum())
        else:
            records = placed_circles(records.with_columns(polya_tail=None), references)
            placed += records["chrom"].count()
        if references.annotation:
            joined.update(dict(records["joined"].value_counts().rows()))
        yield conform(records).with_columns(status=final_status())
    if tails:
        source.note(f"Cut a poly(A) tail from {tails:,} records, whose lengths are given without it.")
    if placed:
        source.note(f"{placed:,} circles were placed by the coordinates in their ids.")
    elif joined:
        _tell_joined(source, joined)


def _kind(source: Source, records: pl.DataFrame, references: References, reading: Reading) -> str:
    places = places_named(records["id"], references).drop_nulls("chrom")
    if 2 * places.height > records.height:
        sign = sign_in_names(source, records["id"])
        if kind := kind_of_intervals(source, places, references, sign):
            return kind
    return kind_of_sequences(source, records, matters=reading.species is not None)


def _tell_joined(source: Source, joined: Counter[str | None]) -> None:
    total, named = joined.total(), joined.total() - joined[None]
    if not named:
        source.warn(f"None of its {total:,} ids names a transcript of --gtf, which goes unused: check that they match.")
        return
    source.note(
        f"{named:,} of {total:,} ids name an annotated transcript, and {joined['exons']:,} were given its exons."
    )
    if spans := joined["span"]:
        source.warn(f"{spans:,} are as long as their transcripts with the introns, and are scored as unspliced spans.")
    if others := joined["other_length"]:
        source.warn(f"{others:,} differ in length from their transcripts, as in another release, and so get no exons.")
