import json
import shutil
import subprocess
import sys
from functools import partial

import pandas
import pytest

import rnasift
from rnasift.core import resources, shards
from rnasift.modes.score import local
from rnasift.scoring.table import TABLE_COLUMNS
from synthetic import make_world


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    return make_world().write(tmp_path_factory.mktemp("world"))


@pytest.mark.parametrize("models", ["default", "paper"])
def test_the_data_frame_equals_the_table(files, tmp_path, models):
    options = {"gtf": files["gtf"], "models": models, "skip_structures": True}
    rnasift.run(files["transcripts"], tmp_path, **options)
    frame = rnasift.score(files["transcripts"], **options)[list(TABLE_COLUMNS)]
    path = tmp_path / "transcripts/transcripts.scores.tsv"
    written = pandas.read_csv(path, sep="\t", dtype=frame.dtypes.to_dict())
    pandas.testing.assert_frame_equal(frame, written)
    assert frame["id"].tolist() == [transcript.id for transcript in make_world().transcripts]


def test_many_pieces_on_two_cores_give_the_bytes_of_one_piece(files, tmp_path, monkeypatch):
    def results(name, cores):
        rnasift.run(files["bed12"], tmp_path / name, fasta=files["genome"], cores=cores, publish_features=True)
        return {
            path.name: path.read_bytes() for path in (tmp_path / name / "bed12").iterdir() if path.suffix != ".html"
        }

    whole = results("whole", cores=1)
    monkeypatch.setattr(local, "pieces", partial(shards.pieces, cost=3e-4))
    assert results("pieces", cores=2) == whole
    assert whole["bed12.circrna_features.tsv"].count(b"\n") == 1 + len(make_world().transcripts)


def test_only_the_chosen_classifiers_features_are_computed(files, tmp_path):
    rnasift.run(files["transcripts"], tmp_path, classifiers=["ptrna"], publish_features=True)
    assert [path.name for path in tmp_path.glob("*/*_features.tsv")] == ["transcripts.ptrna_features.tsv"]


def test_a_track_that_changed_no_score_is_reported(files, tmp_path):
    tracks = {"repeats": files["repeats"], "snps": files["snps"]}
    with_exons = rnasift.run(files["bed12"], tmp_path, fasta=files["genome"], **tracks)
    assert [note.split()[1] for note in with_exons["notes"]] == ["snps"]
    spans = rnasift.run(files["circles"], tmp_path, fasta=files["genome"], kind="circle", **tracks)
    assert [note.split()[1] for note in spans["notes"]] == ["repeats", "snps"]
    assert json.loads((tmp_path / "pipeline_info/run.json").read_text())["notes"] == spans["notes"]


def test_a_model_folder_is_read_again_after_it_changes(files, tmp_path):
    folder = shutil.copytree(resources.MODELS / "default", tmp_path / "models")
    before = rnasift.score(files["transcripts"], models=folder)
    shutil.copytree(resources.MODELS / "paper", folder, dirs_exist_ok=True)
    after = rnasift.score(files["transcripts"], models=folder, classifiers="cp_pcg,cp_lncrna")
    assert (set(before["circ_model"]), set(after["circ_model"])) == ({"linear.sequence"}, {"sequence"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"circ_fdr": 0.1}, "no parameter 'circ_fdr': did you mean circ_fpr"),
        ({"circ_fpr": 5}, "above 0 and below 1"),
        ({"circ_fpr": "low"}, "circ_fpr cannot be 'low'"),
        ({"kind": "round"}, "choose from linear, circle"),
        ({"classifiers": "cp"}, "no classifier 'cp'"),
        ({"models": "best"}, "give default, paper, or a folder"),
        ({"gtf": "absent.gtf"}, "no file absent.gtf"),
        ({"outdir": "results"}, "call rnasift.run"),
    ],
)
def test_a_bad_parameter_is_named(files, options, message):
    with pytest.raises(rnasift.RnasiftError, match=message):
        rnasift.score(files["transcripts"], **options)


def test_a_fasta_run_imports_no_heavy_library(files, tmp_path):
    script = "import sys, rnasift; rnasift.run(*sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script, files["transcripts"], tmp_path], capture_output=True, check=True
    )
    loaded = set(done.stdout.decode().split())
    assert "polars" in loaded
    assert not loaded & {"pandas", "sklearn", "scipy", "catboost", "pysam", "multiqc"}


def test_a_rate_that_a_model_cannot_reach_is_named(files, tmp_path):
    assert rnasift.run(files["transcripts"], tmp_path)["notes"] == []
    notes = rnasift.run(files["transcripts"], tmp_path, circ_fpr=1e-6, classifiers="cp_pcg")["notes"]
    assert "cp_pcg (linear.sequence) can make no call at a false-positive rate of 1e-06" in " ".join(notes)


def test_the_paper_models_come_with_their_limits(files, tmp_path):
    (note,) = rnasift.run(files["transcripts"], tmp_path, models="paper", classifiers="cp_pcg")["notes"]
    assert "only for the paper's own negatives" in note


@pytest.mark.parametrize("input", ["ACGT" * 100, ["ACGT"], None])
def test_what_is_not_a_path_is_refused(input):
    with pytest.raises(rnasift.RnasiftError, match="path"):
        rnasift.score(input)


def test_its_own_circles_are_not_read_back_as_transcripts(files, tmp_path):
    rnasift.run(files["transcripts"], tmp_path, gtf=files["gtf"])
    table = rnasift.score(tmp_path / "transcripts/transcripts.backsplice.bed", fasta=files["genome"])
    assert set(table["kind"]) == {"circle"}


def test_one_samples_data_cannot_be_a_matrix_of_several(files, tmp_path):
    circle = make_world().circles[0]
    (matrix := tmp_path / "counts.tsv").write_text(f"id\ta\tb\n{circle.chrom}:{circle.start}-{circle.end}\t3\t4\n")
    with pytest.raises(rnasift.RnasiftError, match="count matrix of several samples"):
        rnasift.run(matrix, tmp_path / "out", fasta=files["genome"], sample_sheet=False)
    rnasift.run(matrix, tmp_path / "out", fasta=files["genome"])
    assert sorted(path.name for path in tmp_path.glob("out/*/*.scores.tsv")) == ["a.scores.tsv", "b.scores.tsv"]
