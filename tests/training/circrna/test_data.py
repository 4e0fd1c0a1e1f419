import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rnasift import RnasiftError
from rnasift.families.circrna.options import CircrnaLabels
from rnasift.training.circrna import build_dataset
from rnasift.training.circrna.folds import with_folds
from rnasift.training.circrna.known import overlaps, read_known
from synthetic import bed6, ciri2, make_world

WORLD = make_world(genes_per_contig=30)
PLACES = st.lists(st.tuples(st.sampled_from("ab"), st.integers(0, 60), st.integers(1, 12)), min_size=1, max_size=15)


def places(rows):
    return pl.DataFrame([(chrom, at, at + size) for chrom, at, size in rows], ["chrom", "start", "end"], orient="row")


def touch(one, other):
    return one[0] == other[0] and one[1] < other[2] and other[1] < one[2]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return WORLD.write(tmp_path_factory.mktemp("world"))


def inputs(files, **options):
    references = {"fasta": files["genome"], "gtf": files["gtf"]}
    return CircrnaLabels(references, **({"circles": files["known_circles"]} | options))


@pytest.fixture(scope="module")
def records(files):
    return build_dataset(inputs(files), "default")[0]


@given(PLACES, PLACES)
def test_overlaps_equal_a_plain_search(ours, theirs):
    expected = [any(touch(one, other) for other in places(theirs).rows()) for one in places(ours).rows()]
    assert overlaps(places(ours), places(theirs)).tolist() == expected


@given(PLACES)
def test_rows_that_overlap_share_a_fold(rows):
    folded = with_folds(places(rows).with_columns(is_test=False), by_chromosome=True).rows()
    assert all(one[-1] == other[-1] for one in folded for other in folded if touch(one, other))


def test_hosts_are_the_genes_of_known_circles(records):
    genes = records.filter("evaluated", kind="linear", evidence="exons")
    assert set(genes.filter("label")["gene_name"]) == {circle.gene for circle in WORLD.circles}
    assert genes["gene_id"].is_unique().all()
    assert genes.filter(~pl.col("label")).height > 10


def test_every_record_has_the_sequence_of_its_coordinates(records):
    for row in records.iter_rows(named=True):
        exons = zip(row["exon_starts"] or [row["start"]], row["exon_ends"] or [row["end"]], strict=True)
        assert row["sequence"] == WORLD.spliced(row["chrom"], row["strand"], list(exons))


def test_each_decoy_follows_a_circle_of_its_host_and_length(records):
    known = {(circle.chrom, circle.start, circle.end) for circle in WORLD.circles}
    pairs = records.filter(pl.col("label").is_not_null(), kind="circle", evidence="exons")
    assert pairs.height > 20
    for circle, decoy in (pair.to_dicts() for pair in pairs.iter_slices(2)):
        assert [(row["chrom"], row["start"], row["end"]) in known for row in (circle, decoy)] == [True, False]
        assert (circle["label"], decoy["label"], decoy["gene_id"]) == (True, False, circle["gene_id"])
        assert 0.8 <= decoy["length"] / circle["length"] <= 1.25


def test_a_circle_of_another_database_is_never_a_decoy(files, records, tmp_path):
    decoys = records.filter(label=False, kind="circle").select("chrom", "start", "end", "strand")
    decoys.write_csv(tmp_path / "other.csv")
    again, _ = build_dataset(inputs(files, other_circles=(tmp_path / "other.csv",)), "default")
    assert again.filter(kind="circle").join(decoys, on=decoys.columns).is_empty()


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_excluded_and_unsearched_chromosomes_give_no_negatives(files, tmp_path, recipe):
    (tmp_path / "some.bed").write_text(bed6([circle for circle in WORLD.circles if circle.chrom != "chr3"]))
    chosen = inputs(files, circles=tmp_path / "some.bed", exclude_chromosomes=("20",))
    assert set(build_dataset(chosen, recipe)[0]["chrom"]) == {"chr2"}


def test_known_circles_may_be_a_callers_file(files, tmp_path):
    (tmp_path / "calls.txt").write_text(ciri2(WORLD.circles))
    table, calls = (
        read_known(inputs(files, circles=path), WORLD.genome)
        for path in (files["known_circles"], tmp_path / "calls.txt")
    )
    assert calls.select("chrom", "start", "end").equals(table.select("chrom", "start", "end"))
    assert table["stem"].to_list() == ["H1hesc" in circle.samples for circle in WORLD.circles]
    assert calls["stem"].count() == 0


def test_circles_of_another_genome_are_refused(files, tmp_path):
    (tmp_path / "fly.bed").write_text("2L\t100\t500\tcircle\t0\t+\n")
    with pytest.raises(RnasiftError, match=r"fly\.bed: none of its contig names"):
        build_dataset(inputs(files, circles=tmp_path / "fly.bed"), "default")
