import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rnasift.inputs.text.place_ids import is_place, place_in

SPELLINGS = [
    "{chrom}:{first}|{end}",
    "{chrom}:{first}|{end}|{strand}",
    "{chrom}:{start}-{end}",
    "{chrom}:{start:,}-{end:,}({strand})",
    "{chrom}:{start}-{end}:{strand}({strand})",
    "{chrom}:{start}-{end}/{strand}",
    "{chrom}_{start}_{end}_{strand}",
    "{chrom}:{start}..{end}{strand}",
]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    spelling=st.sampled_from(SPELLINGS),
    chrom=st.sampled_from(["chr1", "chrX", "chr2L"]),
    ends=st.lists(st.integers(0, 10**9), min_size=2, max_size=2).map(sorted),
    strand=st.sampled_from("+-"),
)
def test_an_id_gives_back_its_place(spelling, chrom, ends, strand):
    name = pl.lit(spelling.format(chrom=chrom, start=ends[0], first=ends[0] + 1, end=ends[1], strand=strand))
    assert pl.select(is_place(name), **place_in(name)).row(0) == (
        *(True, chrom, *ends),
        strand if "strand" in spelling else None,
    )


@pytest.mark.parametrize("name", ["contig_12_345", "TRINITY_DN1_c0_g1_i1", "AB003409.1/96-167", "chr1.trna12", "7"])
def test_other_ids_have_none(name):
    assert pl.select(**place_in(pl.lit(name))).row(0) == (None,) * 4
