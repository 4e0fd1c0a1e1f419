import json
import shutil
from pathlib import Path

import pytest

import rnasift
from rnasift.core.resources import MODELS
from rnasift.models.archive import Archive
from rnasift.models.model_set import write_manifest

RELEASED = Path(__file__).parent.parent / "fixtures" / "format-1"
SETS = {
    "default": MODELS / "default",
    "paper": MODELS / "paper",
    "small default": RELEASED / "default",
    "small paper": RELEASED / "paper",
}


def refusal(folder):
    """The input does not exist, so whatever is said of the models is said before it is read."""
    with pytest.raises(rnasift.RnasiftError) as error:
        rnasift.score("absent.fa", models=folder)
    (line,) = str(error.value).splitlines()
    return line


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("cp_lncrna.linear.exons.npz", "cp_pcg.linear.exons.npz"),
        ("ptrna.both.npz", "ptrna.forward.npz"),
        ("ptrna.features.npz", "circrna.features.npz"),
        ("circrna.features.npz", "ptrna.features.npz"),
        ("ptrna.forward.npz", "ptrna.features.npz"),
        ("ptrna.features.npz", "ptrna.forward.npz"),
    ],
)
def test_a_file_under_anothers_name_is_refused(source, target, tmp_path):
    folder = shutil.copytree(MODELS / "default", tmp_path / "models")
    shutil.copyfile(folder / source, folder / target)
    assert refusal(folder).startswith(f"model file {folder / target} is a copy of {source}")


@pytest.mark.parametrize(
    ("host", "donor", "name"),
    [
        *(
            (host, donor, path.name)
            for host, donor in (("default", "paper"), ("paper", "default"))
            for path in sorted(SETS[donor].glob("*.npz"))
            if (SETS[host] / path.name).exists()
        ),
        ("default", "small default", "cp_pcg.linear.exons.npz"),
        ("default", "small default", "ptrna.features.npz"),
        ("paper", "small paper", "circrna.features.npz"),
        ("paper", "small paper", "ptrna.forward.npz"),
    ],
)
def test_a_file_of_another_set_is_refused(host, donor, name, tmp_path):
    folder = shutil.copytree(SETS[host], tmp_path / "models")
    shutil.copyfile(SETS[donor] / name, folder / name)
    assert refusal(folder).startswith(f"model file {folder / name} was not trained with")


def test_checksums_expose_a_file_that_differs_only_in_what_it_learned(tmp_path):
    folder = shutil.copytree(SETS["small default"], tmp_path / "models")
    write_manifest(folder, "mine", "default", "human")
    assert json.loads((folder / "modelset.json").read_text())["format_version"] == 1
    assert "absent.fa" in refusal(folder)
    model = Archive.load(path := folder / "cp_pcg.linear.exons.npz")
    model.arrays["negatives"] /= 2
    model.save(path)
    assert refusal(folder).startswith(f"model file {path} was not trained with")


def test_damaged_arrays_are_refused_before_the_work(tmp_path):
    path = shutil.copytree(MODELS / "default", tmp_path / "models") / "coding.linear.span.npz"
    data = path.read_bytes()
    path.write_bytes(data[:30_000] + bytes(50) + data[30_050:])
    assert refusal(path.parent).startswith(f"model file {path} is damaged")
