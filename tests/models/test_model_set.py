import json
import shutil
import zipfile

import pytest

from rnasift import RnasiftError
from rnasift.core import resources
from rnasift.families import CLASSIFIERS
from rnasift.models import archive
from rnasift.models.model_set import RECIPES, ModelSet
from rnasift.scoring.choice import named_set

VICTIM = "cp_pcg.linear.sequence.npz"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(resources.MODELS / "default", tmp_path / "models")


@pytest.mark.parametrize("name", RECIPES)
def test_shipped_models_say_what_they_are_and_hold_no_pickle(name):
    models = named_set(name)
    assert (models.name, models.recipe, models.species) == (name, name, "human")
    for classifier in CLASSIFIERS:
        assert models.variants(classifier)
        assert all(model.card.data_checksums and model.card.metrics for model in models.variants(classifier))
    for file in models.files:
        with zipfile.ZipFile(models.folder / file) as members:
            assert not any(b"'descr': '|O'" in members.read(member)[:200] for member in members.namelist())


def test_both_sets_stay_under_40_megabytes():
    assert 0 < sum(path.stat().st_size for path in resources.MODELS.glob("*/*")) < 40e6


@pytest.mark.parametrize(
    "damage",
    [lambda data: data[:5000], lambda data: data[:9000] + bytes(50) + data[9050:], lambda _: b"", lambda _: b"text"],
)
def test_a_damaged_model_is_refused_by_name(folder, damage):
    (folder / VICTIM).write_bytes(damage((folder / VICTIM).read_bytes()))
    with pytest.raises(RnasiftError, match=f"{VICTIM} is damaged"):
        ModelSet(folder).variants("cp_pcg")


def test_a_missing_variant_is_not_passed_over(folder):
    (folder / VICTIM).unlink()
    with pytest.raises(RnasiftError, match=f"{VICTIM} is missing"):
        ModelSet(folder).variants("cp_pcg")


def test_a_newer_format_asks_for_an_upgrade(folder, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(archive, "FORMAT_VERSION", 99)
        archive.Archive().save(folder / VICTIM)
    with pytest.raises(RnasiftError, match=f"{VICTIM} has format 99.*upgrade"):
        ModelSet(folder).variants("cp_pcg")
    (folder / "modelset.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(RnasiftError, match=r"modelset\.json has format 99"):
        ModelSet(folder)
