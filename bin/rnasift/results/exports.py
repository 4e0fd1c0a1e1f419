"""Records and back-splices as BED12 and FASTA. Each function keeps `sample_index` as its first column."""

from collections.abc import Iterable, Iterator

import polars as pl

from rnasift.families.circrna.columns import CIRC_FPR, CIRC_SCORE, RANKED_BY
from rnasift.families.ptrna.columns import AS_CALLED, IS_REVERSED
from rnasift.results.columns import printed
from rnasift.results.sorter import padded

_PLACE = ("chrom", "strand", "exon_starts", "exon_ends")
_STARTS, _ENDS = pl.col("exon_starts"), pl.col("exon_ends")
_MINUS = pl.col("strand") == "-"

# A record without exons is one block.
BLOCKS = (
    _STARTS.fill_null(pl.concat_list("start")),
    _ENDS.fill_null(pl.concat_list("end")),
)


def bed12(blocks: pl.DataFrame, score: str) -> pl.DataFrame:
    """The rows that have coordinates. A score from 0 to 1 becomes BED's 0 to 1000."""
    start, end = _STARTS.list.first(), _ENDS.list.last()
    return blocks.filter(pl.col("chrom").is_not_null()).select(
        "sample_index",
        "chrom",
        start.alias("start"),
        end.alias("end"),
        "id",
        (pl.col(score) * 1000).round().cast(pl.Int64),
        pl.col("strand").fill_null("."),
        thick_start=start,
        thick_end=end,
        colour=0,
        count=_STARTS.list.len(),
        sizes=listed(_ENDS - _STARTS),
        offsets=listed(_STARTS - start),
    )


def listed(numbers: pl.Expr) -> pl.Expr:
    return numbers.cast(pl.List(pl.String)).list.join(",")


def fasta(records: pl.DataFrame, *described_by: str) -> pl.DataFrame:
    fields = [f" {name}=" + printed(pl.col(name)) for name in described_by]
    return records.select("sample_index", pl.concat_str(pl.lit(">"), "id", *fields, pl.lit("\n"), "sequence"))


def backsplices(scored: pl.DataFrame, *keep: str | pl.Expr) -> pl.DataFrame:
    """One row for each back-splice, named `<id>|<rank>`, with its own exons in place of its host's."""
    pairs = pl.col("backsplices")
    first, last = pl.col("first_exon"), pl.col("last_exon")
    skipped = pl.when(_MINUS).then(_STARTS.list.len() - last).otherwise(first - 1)
    return (
        scored.select("sample_index", "id", *_PLACE, pairs, *keep)
        .filter(pairs.list.len() > 0)
        .with_columns(rank=pl.int_ranges(1, pairs.list.len() + 1))
        .explode("backsplices", "rank")
        .unnest("backsplices")
        .with_columns(
            pl.col("exon_starts", "exon_ends").list.slice(skipped, last - first + 1),
            id=pl.format("{}|{}", "id", "rank"),
        )
    )


def called_ptrnas(scored: pl.DataFrame) -> pl.DataFrame:
    """Called ptRNAs, each turned to the strand on which it was called."""
    strand = pl.col("strand").fill_null("+")  # the reading of an unstranded interval
    turned = pl.when(IS_REVERSED).then(strand.replace({"+": "-", "-": "+"})).otherwise(strand)
    return scored.filter("ptrna_call").with_columns(*BLOCKS, AS_CALLED, turned)


def circle_candidates(scored: pl.DataFrame) -> pl.DataFrame:
    """The input's scored circles, and each called host's top back-splice, with a `key` that ranks them."""
    common = ("row", "sequence", RANKED_BY, CIRC_SCORE, CIRC_FPR)
    given = scored.filter(pl.col("kind") == "circle", CIRC_SCORE.is_not_null()).select(
        "sample_index", "id", "chrom", "strand", *BLOCKS, *common, "evidence", source=pl.lit("input")
    )
    sizes = _ENDS - _STARTS
    hosts = scored.filter("circ_call").with_columns(
        pl.col("backsplices").list.head(1), sizes=pl.when(_MINUS).then(sizes.list.reverse()).otherwise(sizes)
    )
    offset = pl.col("sizes").list.head(pl.col("first_exon") - 1).list.sum()
    predicted = backsplices(hosts, *common, "evidence", "sizes").with_columns(
        pl.col("sequence").str.slice(offset, sizes.list.sum()), source=pl.lit("predicted")
    )
    # Lowest rate first, then highest score, then the input's order. Neither has more than six decimals.
    millionths = [
        (value * 1e6).round().cast(pl.Int64) for value in (pl.col("circ_score_fpr"), 1 - pl.col("circ_score"))
    ]
    order = (pl.col("sample_index"), *(value.fill_null(10**6) for value in millionths), pl.col("row"))
    return pl.concat([given, predicted.select(given.columns)]).with_columns(key=pl.concat_str(map(padded, order)))


def without_repeats(ranked: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Isoforms often predict the same back-splice. A sample keeps its first, and all the circles that it was given."""
    place = pl.struct("sample_index", "chrom", "strand", start=_STARTS.list.first(), end=_ENDS.list.last()).hash()
    is_predicted, seen = pl.col("source") == "predicted", pl.Series(dtype=pl.UInt64)
    for part in ranked:
        kept = part.filter(~is_predicted | (place.is_first_distinct() & ~place.is_in(seen.implode())))
        seen.append(kept.select(place.filter(is_predicted)).to_series())
        yield kept
