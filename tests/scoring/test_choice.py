import json
import re
import shutil

import pytest

import rnasift
from rnasift.core.resources import EXAMPLE, MODELS
from rnasift.models.model_set import write_manifest
from rnasift.reports.wording import model_set_name
from rnasift.scoring.choice import choose_sets

TRANSCRIPTS = EXAMPLE / "transcripts.fa"


def circrna_alone(folder, species):
    shutil.copytree(MODELS / "default", folder, ignore=shutil.ignore_patterns("ptrna*"))
    write_manifest(folder, folder.name, "default", species)
    return folder


def test_a_folder_of_one_family_is_scored_beside_the_shipped_models_of_the_other(tmp_path):
    options = {"models": circrna_alone(tmp_path / "mine", "mouse"), "species": "Mus_musculus"}
    assert rnasift.score(TRANSCRIPTS, **options).equals(rnasift.score(TRANSCRIPTS))
    run = rnasift.run(TRANSCRIPTS, tmp_path / "out", **options)
    assert run["notes"] == ["The mine models have no ptRNA classifiers, so those of the shipped default set were used."]
    assert {family: each["name"] for family, each in run["model_set"]["families"].items()} == {
        "circrna": "mine",
        "ptrna": "default",
    }
    assert (
        "mine models, trained on mouse, for circRNAs, and the default"
        in (tmp_path / "out/transcripts/transcripts.report.html").read_text()
    )


def test_each_familys_recipe_and_limits_are_told_apart(tmp_path):
    shutil.copytree(MODELS / "paper", folder := tmp_path / "mine", ignore=shutil.ignore_patterns("ptrna*"))
    write_manifest(folder, "mine", "paper", "mus musculus")
    run = rnasift.run(TRANSCRIPTS, tmp_path / "out", models=folder, species="mouse")
    notes = " ".join(run["notes"])
    assert [text in notes for text in ("cannot tell circRNA hosts", "short transcripts", "only rank")] == [1, 0, 0]
    assert re.search(r"mine .*\(paper recipe.* circRNAs, .*\(default recipe.* ptRNAs", model_set_name(run, True))


@pytest.mark.parametrize(("species", "circrna"), [("mouse", "for mouse"), ("human", "default"), ("yeast", "default")])
def test_the_shipped_set_of_the_runs_species_is_preferred(tmp_path, species, circrna):
    (tmp_path / "default").symlink_to(MODELS / "default")
    circrna_alone(tmp_path / "for mouse", "mouse")
    sets = choose_sets({"models": "default", "species": species, "classifiers": "cp_pcg,ptrna"}, tmp_path)
    assert {family: models.name for family, models in sets.items()} == {"circrna": circrna, "ptrna": "default"}


def test_a_folders_own_family_is_never_completed_from_another_set(tmp_path):
    folder = circrna_alone(tmp_path / "mine", "human")
    manifest = json.loads((folder / "modelset.json").read_text())
    write_manifest(folder, "mine", "default", "human", [name for name in manifest["files"] if "cp_lncrna" not in name])
    with pytest.raises(rnasift.RnasiftError, match="include none of the chosen classifiers"):
        rnasift.score(TRANSCRIPTS, models=folder, classifiers="cp_lncrna")
    assert rnasift.score(TRANSCRIPTS, models=folder)["cp_lncrna"].isna().all()
