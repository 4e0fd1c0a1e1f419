import json

import pyBigWig
import pytest

import rnasift
from rnasift.cli import main
from rnasift.models.model_set import ModelSet
from synthetic import known_circles, make_world

WORLD = make_world(genes_per_contig=60)


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    with pyBigWig.open(str(folder / "phylop.bw"), "w") as track:
        track.addHeader([(chrom, len(bases)) for chrom, bases in WORLD.genome.items()])
        for chrom, bases in WORLD.genome.items():
            hosts = [
                each
                for each in WORLD.transcripts
                if each.id in {circle.host for circle in WORLD.circles} and each.chrom == chrom
            ]
            values = [float(any(host.start <= at < host.end for host in hosts)) for at in range(0, len(bases) - 10, 10)]
            track.addEntries(chrom, 0, values=values, span=10, step=10)
    return WORLD.write(folder) | {"phylop": folder / "phylop.bw"}


def train(files, outdir, *options, circles=None):
    references = ("--gtf", files["gtf"], "--fasta", files["genome"], "--circles", circles or files["known_circles"])
    main(list(map(str, ("train", *references, "--outdir", outdir, "--cores", 1, *options))))
    return ModelSet(outdir)


def test_the_default_recipe_learns_from_a_track_and_scores_with_it(files, tmp_path):
    """Conservation marks the hosts here, so the variant that reads it must do better."""
    models = train(files, tmp_path, "--classifiers", "cp_pcg", "--phylop", files["phylop"])
    aucs = {model.card.variant: model.card.metrics["AUC"]["value"] for model in models.variants("cp_pcg")}
    assert aucs["linear.exons+phylop"] > aucs["linear.exons"] + 0.1
    table = rnasift.score(files["bed12"], fasta=files["genome"], phylop=files["phylop"], models=tmp_path)
    assert set(table["circ_model"]) == {"linear.exons+phylop"}
    assert table["cp_pcg"].notna().all()
    assert table[["cp_lncrna", "sp_circ"]].isna().all(axis=None)


def test_the_paper_recipe_has_178_features_and_is_seeded(files, tmp_path):
    tracks = ("--phylop", files["phylop"], "--repeats", files["repeats"], "--snps", files["snps"])
    first, second = (
        train(files, tmp_path / name, "--recipe", "paper", "--classifiers", "cp_pcg", *tracks) for name in "ab"
    )
    assert first.digest == second.digest
    richest = max(first.variants("cp_pcg"), key=lambda model: len(model.card.features))
    pairs = [name.startswith("pair_") for name in richest.card.features]
    assert pairs.count(False) + 101 == 178
    assert all(sum(pairs[index] for index in set(member.feature) if index >= 0) <= 101 for member in richest.members)
    evaluation = next(
        each for each in json.loads((tmp_path / "a/circrna.evaluation.json").read_text()) if "+" in each["variant"]
    )
    assert set(evaluation["ablation"]) == {"GC and length only", "no tracks", "all"}


def test_trained_models_are_never_overwritten(files, tmp_path, capsys):
    (tmp_path / "modelset.json").write_text("{}")
    with pytest.raises(SystemExit):
        train(files, tmp_path, "--classifiers", "cp_pcg")
    assert "already holds trained models" in capsys.readouterr().err


@pytest.mark.parametrize("recipe", ["default", "paper"])
def test_too_few_circles_get_one_clear_line(files, tmp_path, capsys, recipe):
    (tmp_path / "few.tsv").write_text(known_circles(WORLD.circles[:2]))
    with pytest.raises(SystemExit):
        train(files, tmp_path / "models", "--recipe", recipe, "--classifiers", "sp_circ", circles=tmp_path / "few.tsv")
    assert "too few known circles" in capsys.readouterr().err.splitlines()[-1]
