from dataclasses import replace

import polars as pl
import pytest

from rnasift.core.errors import RnasiftError
from rnasift.inputs.index import indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import Sample
from rnasift.inputs.tracks import MEASURED
from synthetic import ciri2, dcc, fasta, find_circ


def test_samples_come_in_order_and_an_empty_one_stops_nothing(world, files, save, tmp_path):
    paths = {"z": files["transcripts"], "empty": save(""), "a": files["circexplorer2"]}
    samples = [Sample(name, str(path)) for name, path in paths.items()]
    preparation = Preparation(samples, Reading())
    records = pl.concat(preparation.batches(indexed({"fasta": files["genome"]}, "human", tmp_path)))
    assert records.schema == MEASURED
    assert records["sample"].to_list() == ["z"] * len(world.transcripts) + ["a"] * len(world.circles)
    assert [(info["name"], info["kind"], info["records"]) for info in preparation.samples] == [
        ("z", "linear", len(world.transcripts)),
        ("empty", "linear", 0),
        ("a", "circle", len(world.circles)),
    ]


@pytest.mark.parametrize("content", ["", "\n", "track name=none\n", ciri2([]), dcc([]), find_circ([])])
def test_a_sample_without_records_gets_a_warning(prepare, files, content, caplog):
    records = prepare(content, fasta=files["genome"], gtf=files["gtf"], repeats=files["repeats"])
    assert records.records.is_empty()
    assert "input.txt: It holds no records" in caplog.text


@pytest.mark.parametrize("name", ["hsa_circ_0000001", "chr1:100|200", "circular_RNA/5"])
def test_ids_that_name_circles_ask_for_the_kind(prepare, world, files, name):
    text = fasta([replace(world.circles[0], id=name)])
    with pytest.raises(RnasiftError, match=r"names a circle, .* --kind circle or --kind linear"):
        prepare(text, fasta=files["genome"])
    for kind in ("linear", "circle"):
        records = prepare(text, kind, fasta=files["genome"])
        assert records["kind"] == [kind]
        assert f"of kind {kind}" in records.notes


def test_coordinates_need_a_source_of_sequence(prepare, files):
    with pytest.raises(RnasiftError, match="this is gtf, which holds no sequence; give the genome with --fasta"):
        prepare(files["gtf"], gtf=files["gtf"])


@pytest.mark.parametrize(
    ("annotation", "message"), [("transcripts", "this is fasta"), ("circles", "no transcript with")]
)
def test_what_is_not_an_annotation_is_refused(prepare, files, annotation, message):
    with pytest.raises(RnasiftError, match=message):
        prepare(files["transcripts"], gtf=files[annotation])


def test_a_missing_reference_is_refused(prepare, files, tmp_path):
    with pytest.raises(RnasiftError, match=r"absent\.fa does not exist"):
        prepare(files["bed12"], fasta=tmp_path / "absent.fa")


def test_batches_stay_small_however_many_bases_a_sample_has(world, files, save, tmp_path):
    sample = Sample("s", str(save("chr2\t0\t20000\ta\t0\t+\n" * 1000)))
    batches = Preparation([sample], Reading()).batches(indexed({"fasta": files["genome"]}, "human", tmp_path))
    sizes = [batch["sequence"].str.len_bytes().sum() for batch in batches]
    assert sum(sizes) == 20_000_000
    assert max(sizes) < 5_000_000
