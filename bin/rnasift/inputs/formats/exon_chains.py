"""The exons of transcripts, from the lines of their parts: exons, or for want of those CDS, UTRs and codons."""

import polars as pl

from rnasift.inputs.formats.loci import locus_of, with_loci

_PARTS_AT_ONCE = 250_000
_START, _END, _IS_EXON = pl.col("start"), pl.col("end"), pl.col("is_exon")


def exon_chains(transcripts: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """For each `row` that has parts, its exons, whether they were `pieced` together, and whether they are `doubtful`.

    A stand-in, which has a `group`, gets a chain for each copy that its exons' numbers show.
    """
    lines = transcripts.select("row", "transcript", "start", "end").filter(transcripts["group"].is_null())
    stand_ins = transcripts.select("row", "transcript", "group", "strand").drop_nulls("group")
    shares = parts.height // _PARTS_AT_ONCE + 1
    chains = []
    for share in range(shares):
        own_lines, others, own_parts = (
            table.filter(pl.col("transcript") % shares == share) for table in (lines, stand_ins, parts)
        )
        chains += [_chained(_of_lines(own_lines, own_parts)), _chained(_of_stand_ins(others, own_parts))]
    return pl.concat(chains)


def _of_lines(lines: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """Each part with the `row` of the line that it lies in."""
    lines = with_loci(lines, "transcript")
    parts = parts.join(lines, on="transcript", how="semi")
    parts = parts.with_columns(locus_of(parts, lines, "transcript"))
    spans = lines.select("locus", "row", line_start="start", line_end="end")
    is_crowded = pl.col("locus").is_duplicated()
    line_start, line_end = pl.col("line_start"), pl.col("line_end")
    apart = _END.le(line_start) | _START.ge(line_end)
    alone = parts.join(spans.filter(~is_crowded), on="locus").with_columns(doubtful=apart)

    # Where lines of one id overlap, a part must be listed once for each line that it fits, or its owner is unknown.
    part = ["locus", "start", "end", "is_exon"]
    fits = _START.ge(line_start) & _END.le(line_end)
    crowded = (
        parts.join(spans.filter(is_crowded), on="locus", how="semi")
        .group_by(part)
        .len("listed")
        .join(spans, on="locus")
        .filter(fits | ~fits.any().over(part))
        .with_columns(doubtful=pl.col("listed") < pl.len().over(part))
    )
    owned = pl.concat(table.select("row", "start", "end", "is_exon", "doubtful") for table in (alone, crowded))
    in_doubt = pl.col("row").is_in(owned.filter("doubtful")["row"].implode())
    return _best_parts(owned).with_columns(doubtful=in_doubt, copy=pl.lit(0, pl.UInt32))


def _of_stand_ins(stand_ins: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """Each part with its stand-in's `row` and a `copy`, which changes where exon numbers start again."""
    parts = _best_parts(parts.join(stand_ins, on=["transcript", "group"])).with_columns(doubtful=False)
    number = pl.col("number")
    repeats = parts.drop_nulls("number").filter(_IS_EXON, pl.struct("row", "number").is_duplicated())["row"]
    has_copies = pl.col("row").is_in(repeats.implode())
    # On the minus strand, some programs count from the 5' end and others from the lowest position.
    counts_up = (pl.col("strand").first() != "-") | (number.first() < number.last())
    starts_again = (number.diff() != pl.when(counts_up).then(1).otherwise(-1)).fill_null(False)
    return pl.concat(
        [
            parts.filter(~has_copies).with_columns(copy=pl.lit(0, pl.UInt32)),
            parts.filter(has_copies).with_columns(copy=starts_again.cum_sum().over("row")),
        ]
    )


def _best_parts(parts: pl.DataFrame) -> pl.DataFrame:
    """Each row's distinct exons in genomic order, or if it has none, its other parts joined where they touch."""
    exons, pieces = parts.filter(_IS_EXON), parts.filter(~_IS_EXON)
    joined = (
        with_loci(pieces.join(exons, on="row", how="anti"), "row", join_abutting=True)
        .with_columns(_START.min().over("locus"), _END.max().over("locus"))
        .drop("locus")
    )
    place = ["row", "start", "end"]
    differs = pl.any_horizontal(pl.col(place).ne_missing(pl.col(place).shift()))
    return pl.concat([exons, joined]).sort(place).filter(differs)


def _chained(parts: pl.DataFrame) -> pl.DataFrame:
    return (
        parts.group_by("row", "copy")
        .agg(
            pl.col("doubtful").any(),
            pieced=~_IS_EXON.any(),
            exon_starts="start",
            exon_ends="end",
            first_base=_START.min(),
            last_base=_END.max(),
        )
        .drop("copy")
    )
