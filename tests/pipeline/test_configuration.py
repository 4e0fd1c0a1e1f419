"""Profiles that cannot be run here, and facts that two files must agree on."""

import csv
import hashlib
import json
import re
import subprocess
import tomllib

import jsonschema
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import rnasift
from nextflow_runs import PROJECT, SCHEMA, environment
from rnasift.core.resources import EXAMPLE
from rnasift.inputs.samples import parse_samples
from rnasift.modes.schema import schema

MODULES = sorted((PROJECT / "modules" / "local").iterdir())
REQUIREMENTS = PROJECT / "requirements"


def ask_nextflow(folder, *arguments):
    return subprocess.check_output(["nextflow", *arguments, PROJECT], cwd=folder, env=environment(), text=True)


def requirements(path):
    return [Requirement(line) for line in path.read_text().splitlines() if not line.startswith(("#", "-"))]


@pytest.mark.pipeline
@pytest.mark.parametrize(
    ("profile", "setting"),
    [
        ("docker", "docker.enabled = true"),
        ("singularity", "singularity.enabled = true"),
        ("awsbatch", "process.executor = 'awsbatch'"),
        ("googlebatch", "process.executor = 'google-batch'"),
        ("azurebatch", "process.executor = 'azurebatch'"),
        ("k8s", "process.executor = 'k8s'"),
    ],
)
def test_profile_resolves(profile, setting, tmp_path):
    assert setting in ask_nextflow(tmp_path, "config", "-flat", "-profile", profile).splitlines()


@pytest.mark.pipeline
def test_each_process_has_an_image_that_is_built_and_the_same_libraries_in_conda(tmp_path):
    inspected = json.loads(ask_nextflow(tmp_path, "inspect", "-profile", "docker", "--registry", "example.org/lab"))
    images = {process["name"].lower(): process["container"] for process in inspected["processes"]}
    for module in MODULES:
        (group,) = re.findall(r"requirements/(\w+)\.txt", (module / "environment.yml").read_text())
        assert images[module.name] == f"example.org/lab/rnasift-{group}:{rnasift.__version__}"
        assert (PROJECT / "containers" / f"{group}.Dockerfile").is_file()


def test_every_library_is_pinned_within_its_bounds():
    pins = {pin.name: next(iter(pin.specifier)).version for pin in requirements(REQUIREMENTS / "constraints.txt")}
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    needs = [
        Requirement(line)
        for lines in (project["dependencies"], *project["optional-dependencies"].values())
        for line in lines
    ]
    needs += [need for path in REQUIREMENTS.iterdir() for need in requirements(path)]
    for need in needs:
        assert need.name == "rnasift" or pins[canonicalize_name(need.name)] in need.specifier


def test_conda_environments_are_named_after_the_pins():
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(REQUIREMENTS.iterdir()))).hexdigest()
    for path in (PROJECT / "modules").rglob("environment*.yml"):
        assert path.read_text().startswith(f"name: rnasift-{digest[:12]}\n"), "run scripts/pin.sh"


def test_the_parameter_schema_is_valid_and_current():
    assert SCHEMA.read_text().strip() == schema(), "run make schema"
    jsonschema.Draft202012Validator.check_schema(json.loads(SCHEMA.read_text()))


@pytest.mark.parametrize("name", ["liver 1", "a.b+c-d", "../up", "$(id)", ".hidden", "dot.", "x" * 100, "x" * 101])
def test_the_sheets_schema_accepts_the_names_that_the_reader_accepts(name, tmp_path):
    sheet = tmp_path / "samples.csv"
    sheet.write_text(f"{(EXAMPLE / 'samples.csv').read_text()}{name},more.fa\n")
    validator = jsonschema.Draft202012Validator(json.loads((PROJECT / "assets" / "schema_input.json").read_text()))
    try:
        accepted = bool(parse_samples(sheet))
    except rnasift.RnasiftError:
        accepted = False
    assert validator.is_valid(list(csv.DictReader(sheet.read_text().splitlines()))) == accepted
