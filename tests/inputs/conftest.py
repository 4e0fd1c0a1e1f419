import itertools
from dataclasses import dataclass

import polars as pl
import pytest

from rnasift.inputs.index import indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import Sample
from rnasift.inputs.tracks import MEASURED
from synthetic import make_world


@dataclass
class Prepared:
    records: pl.DataFrame
    info: dict

    def __getitem__(self, column):
        return self.records[column].to_list()

    @property
    def notes(self):
        return " ".join(self.info["notes"])


@pytest.fixture(scope="session")
def world():
    return make_world()


@pytest.fixture(scope="session")
def files(world, tmp_path_factory):
    return world.write(tmp_path_factory.mktemp("world"))


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Text or bytes as a file in a folder of its own, whose name a shell or a glob would misread."""
    root, numbers = tmp_path_factory.mktemp("saved"), itertools.count()

    def save(content, name="input.txt"):
        path = root / f"""it's "{next(numbers)}" $HOME [a]*""" / name
        path.parent.mkdir()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def prepare(save):
    """One sample's records. The input and each reference may be a path, or the content of a file."""

    def path_of(content, name):
        return save(content, name) if isinstance(content, str | bytes) else content

    def prepare(content, kind=None, format=None, species="human", strand="forward", **references):
        sample = Sample("s", str(path_of(content, "staged")), kind, format, "input.txt")
        paths = {name: path_of(given, f"{name}.txt") for name, given in references.items() if given is not None}
        preparation = Preparation([sample], Reading(species, strand == "both"))
        records = pl.concat([MEASURED.to_frame(), *preparation.batches(indexed(paths, species, save("").parent))])
        return Prepared(records, preparation.samples[0])

    return prepare
