"""Conservation, repeats and SNPs over the exons of a whole run's records, with one pass over each track."""

import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl

from rnasift.core.exons import HAS_EXONS, Exons
from rnasift.core.records import OK, conform
from rnasift.core.sequences import Array
from rnasift.families.batch import spread
from rnasift.inputs.references.contigs import Contigs, Lengths, declared_lengths, refuse_unmatched, require_match
from rnasift.inputs.references.genome import Genome
from rnasift.inputs.text.source import Source
from rnasift.inputs.text.table import Table
from rnasift.inputs.tracks.intron_repeats import AluSizedRepeats
from rnasift.inputs.tracks.layers import measure_coverage, require_bedtools
from rnasift.inputs.tracks.repeats import OTHER_INPUTS, check_first_contigs, on_contigs, read_repeats, read_snps

_PLACE = ["chrom", "start", "end"]
_PLACE_KEY = pl.struct("chrom", pl.col("start", "end").cast(pl.Int64)).hash()
_SUMS = ("phylop_bases", "phylop_sum", "phylop_squares", "repeat_bases", "alu_count", "snp_bases")
# A record whose sequence is spliced at unknown places has no bases to measure.
_MEASURABLE = (pl.col("status") == OK) & (HAS_EXONS | (pl.col("evidence") == "span"))
_DECIMALS = 6
_BIGWIG_MARK = b"\x26\xfc\x8f\x88"
_DAMAGED = "the bigWig file is truncated or damaged; copy it again"


class Conservation:
    def __init__(self, source: Source) -> None:
        import pyBigWig

        self.source = source
        with source.path.open("rb") as file:
            is_bigwig = file.read(4) == _BIGWIG_MARK
        if not is_bigwig:
            raise source.error("this is not a bigWig file; --phylop takes per-base scores as bigWig")
        try:
            self._bigwig = pyBigWig.open(str(source.path.resolve()))
        except RuntimeError:
            raise source.error(_DAMAGED) from None
        self.lengths: dict[str, int] = self._bigwig.chroms()

    def measure(self, intervals: pl.DataFrame, known: Collection[str]) -> pl.DataFrame:
        """For each interval, the number, sum and sum of squares of its per-base scores. Gaps count for nothing."""
        names = {match: name for name, match in require_match(self.source, self.lengths, known, OTHER_INPUTS).items()}
        sums = np.zeros((intervals.height, 3))
        for row, (contig, start, end) in enumerate(intervals.select(_PLACE).iter_rows()):
            if contig in names:
                scores = self._scores(names[contig], start, end)
                sums[row] = len(scores), scores.sum(), np.square(scores).sum()
        return pl.DataFrame(sums, schema=_SUMS[:3], orient="row")

    def _scores(self, contig: str, start: int, end: int) -> Array:
        if end > self.lengths[contig]:
            raise self.source.error(
                f"a record ends at {contig}:{end:,}, past that contig's {self.lengths[contig]:,} bases here, "
                "so they seem to be of different assemblies; use files of one assembly"
            )
        try:
            scores = np.asarray(self._bigwig.values(contig, start, end, numpy=True), np.float64)
        except RuntimeError:
            raise self.source.error(_DAMAGED) from None
        return scores[np.isfinite(scores)]


class Tracks:
    def __init__(
        self, phylop: Source | None, repeats: Source | None, snps: Source | None, genome: Genome | None, scratch: Path
    ) -> None:
        self._genome, self._scratch = genome, scratch
        self._sources = [source for source in (phylop, repeats, snps) if source]
        self._phylop = Conservation(phylop) if phylop else None
        self._repeats = _open_track(repeats, read_repeats) if repeats else None
        self._snps = _open_track(snps, read_snps) if snps else None
        self._alu_sized = AluSizedRepeats()

    def lengths(self) -> list[tuple[Source, Lengths]]:
        stated: list[tuple[Source, Lengths]] = [(self._phylop.source, self._phylop.lengths)] if self._phylop else []
        return stated + ([(self._snps.source, declared_lengths(self._snps.comments))] if self._snps else [])

    def check_contigs(self, known: Contigs) -> None:
        """Stop before any sample is read if a track cannot fit the references."""
        if self._phylop:
            refuse_unmatched(self._phylop.source, self._phylop.lengths, known, OTHER_INPUTS)
        for table, read in ((self._repeats, read_repeats), (self._snps, read_snps)):
            if table and known:
                check_first_contigs(table.source, read(table), known, self._genome)

    def measure(self, intervals: pl.DataFrame, contigs: Collection[str] = ()) -> pl.DataFrame:
        """Any table of `chrom`, `start` and `end`, with the counts and sums of each track over each row."""
        if intervals.is_empty():
            for source in self._sources:
                source.warn("It goes unused, since no record that can be scored has coordinates.")
            return intervals
        wanted = dict.fromkeys(intervals["chrom"].unique(maintain_order=True))
        known = Contigs([*wanted, *contigs], Contigs.of(contigs).species)
        if self._phylop:
            intervals = intervals.hstack(self._phylop.measure(intervals, known))
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            if repeats := self._repeats:
                rows = on_contigs(repeats.source, read_repeats(repeats), wanted, known, self._genome)
                intervals = measure_coverage(self._alu_sized.collect(rows), intervals, Path(folder))
                if "alu_count" not in intervals.columns:
                    repeats.source.note("It names no Alu element on these contigs, so it gives no Alu frequency.")
            if snps := self._snps:
                rows = on_contigs(snps.source, read_snps(snps), wanted, known, self._genome)
                intervals = measure_coverage(rows, intervals, Path(folder))
        return intervals

    def added_to(self, batches: Iterable[pl.DataFrame], contigs: Collection[str]) -> Iterator[pl.DataFrame]:
        """The records with their track columns. They wait in scratch until the exons of all of them are known."""
        if not self._sources:
            yield from batches
            return
        with tempfile.TemporaryDirectory(dir=self._scratch) as folder:
            paths: list[Path] = []
            exons = pl.DataFrame(schema={"chrom": pl.String, "start": pl.Int64, "end": pl.Int64})
            distinct = 0
            for batch in batches:
                paths.append(Path(folder, f"{len(paths)}.arrow"))
                with paths[-1].open("wb") as file:
                    batch.write_ipc(file, compression="lz4")
                exons = exons.vstack(Exons(batch.filter(_MEASURABLE)).table())
                if exons.height > 2 * distinct + 1_000_000:
                    exons = exons.unique()
                    distinct = exons.height
            measured = self.measure(exons.unique().sort(_PLACE), contigs)
            measured = conform(measured, dict(exons.schema) | dict.fromkeys(_SUMS, pl.Float64()))
            # A join would pass over the whole run's exons again for each batch.
            measured = measured.with_columns(key=_PLACE_KEY).sort("key").rechunk()
            for path in paths:
                records = _with_track_columns(pl.read_ipc(path.read_bytes()), measured)
                path.unlink()
                yield records.with_columns(self._alu_sized.of_introns(records)) if self._repeats else records


def _open_track(source: Source, read: Callable[[Table], Iterator[pl.DataFrame]]) -> Table:
    require_bedtools()
    table = Table(source)
    if not table.first:
        raise source.error("the track holds no intervals; give BED, a RepeatMasker table for repeats, or VCF for SNPs")
    next((rows for rows in read(table) if rows.height), None)  # which refuses a wrong format
    return table


def _with_track_columns(records: pl.DataFrame, measured: pl.DataFrame) -> pl.DataFrame:
    chosen = records.select(_MEASURABLE.fill_null(False)).to_series()
    exons = Exons(records.filter(chosen))
    values = measured[measured["key"].search_sorted(exons.table().select(_PLACE_KEY).to_series())]
    sums = pl.DataFrame(
        {name: exons.total(values[name].to_numpy()) for name in _SUMS}, dict.fromkeys(_SUMS, pl.Float64)
    )
    bases, scored = pl.lit(pl.Series(exons.length(exons.firsts, exons.lasts))), pl.col("phylop_bases")
    mean = pl.col("phylop_sum") / scored
    columns = sums.select(
        phylop_mean=mean,
        phylop_sd=(pl.col("phylop_squares") / scored - mean * mean).fill_nan(None).clip(0).sqrt(),
        repeat_fraction=pl.col("repeat_bases") / bases,
        alu_frequency=1000 * pl.col("alu_count") / bases,
        snp_density=1000 * pl.col("snp_bases") / bases,
    )
    return conform(records.with_columns(*spread(columns.fill_nan(None).select(pl.all().round(_DECIMALS)), chosen)))
