"""The variants of one base, from VCF or BED."""

from collections.abc import Iterator
from functools import cached_property

import polars as pl

from rnasift.inputs.formats.base import POSITION, located
from rnasift.inputs.references.contigs import Lengths, declared_lengths
from rnasift.inputs.text.table import Table
from rnasift.inputs.tracks.base import BED3, IS_BED, Track, open_table, over_exons, wrong_format
from rnasift.inputs.tracks.layers import Layer, write_layers

_IS_VCF = {2: POSITION, 4: "(?i)[ACGTN]+"}
_FORMATS = "--snps takes VCF, or BED"


class Snps(Track):
    name, description = "snps", "Variants, as VCF or BED"
    group, features = "snps", ("snp_density",)

    def lengths(self) -> Lengths:
        return declared_lengths(Table(self.source).comments)

    def index(self) -> Lengths:
        table = open_table(self.source, _FORMATS)
        is_declared = any(comment.startswith("#CHROM\tPOS") for comment in table.comments)
        if not (is_declared or table.looks_like(_IS_VCF) or table.looks_like(IS_BED)):
            raise wrong_format(table, _FORMATS)
        read = _read_bed if table.looks_like(IS_BED) and not is_declared else _read_vcf
        return write_layers(read(table), ["snp"], self.folder)

    def measure(self, records: pl.DataFrame) -> pl.DataFrame:
        density = 1000 * pl.col("snps") / pl.col("bases")
        return over_exons(records, lambda exons: {"snps": self._layer.covered(exons)}, snp_density=density)

    @cached_property
    def _layer(self) -> Layer:
        return Layer(self.folder / "snp")


def _read_vcf(table: Table) -> Iterator[pl.DataFrame]:
    is_snp = (pl.col("ref").str.len_bytes() == 1) & pl.col("alt").str.contains("(?i)(^|,)[ACGT](,|$)")
    for rows in table.rows(chrom=1, position=2, ref=4, alt=5):
        places = table.positions(rows, "position").filter(pl.col("position") > 0)
        yield places.select("chrom", start=pl.col("position") - 1, end="position", snp=is_snp)


def _read_bed(table: Table) -> Iterator[pl.DataFrame]:
    has_snps = False
    for rows in table.rows(**BED3):
        places = located(table, rows, first_base=0).select(*BED3, snp=pl.col("end") - pl.col("start") == 1)
        has_snps = has_snps or places["snp"].any()
        if places.height and not has_snps:
            raise table.source.error(
                f"none of its first {places.height:,} intervals is one base long; {_FORMATS} with 0-based starts"
            )
        yield places
