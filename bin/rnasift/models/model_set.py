"""A model folder: `modelset.json`, a feature file for each family of classifiers, and a file for each variant."""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from rnasift.core.errors import RnasiftError
from rnasift.core.species import species_name
from rnasift.models.archive import FORMAT_VERSION, Archive, check_format, require_file
from rnasift.models.model import Model

MANIFEST = "modelset.json"
RECIPES = ("default", "paper")


class ModelSet:
    """Reads each model when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        path = folder / MANIFEST
        try:
            manifest = json.loads(path.read_bytes())
            check_format(manifest["format_version"], path)
            self.name: str = manifest["name"]
            self.recipe: str = manifest["recipe"]
            self.species = species_name(manifest["species"])
            self.files: list[str] = manifest["files"]
            self.checksums: dict[str, str] = manifest.get("checksums", {})
        except (FileNotFoundError, NotADirectoryError):
            raise RnasiftError(
                f"models: {folder} has no {MANIFEST}: give default, paper, or a folder made by training"
            ) from None
        except (ValueError, KeyError, TypeError):
            raise RnasiftError(f"model file {path} is damaged: copy it again, or retrain") from None
        self._variants: dict[str, list[Model]] = {}
        self._learned: dict[str, Archive] = {}

    def has(self, classifier: str) -> bool:
        return bool(self._variant_files(classifier))

    def has_family(self, family: str) -> bool:
        return self.feature_file(family).name in self.files

    def learned(self, family: str) -> Archive:
        """The content of the family's feature file."""
        if family not in self._learned:
            self._learned[family] = Archive.load(self.feature_file(family))
        return self._learned[family]

    def variants(self, classifier: str) -> list[Model]:
        if classifier not in self._variants:
            archives = map(Archive.load, self._variant_files(classifier))
            self._variants[classifier] = list(map(Model.from_archive, archives))
        return self._variants[classifier]

    def feature_file(self, family: str) -> Path:
        return self.folder / f"{family}.features.npz"

    @cached_property
    def digest(self) -> str:
        return checksum(require_file(self.folder / name) for name in self.files)

    def _variant_files(self, classifier: str) -> list[Path]:
        paths = (self.folder / name for name in self.files if name.split(".")[0] == classifier)
        return [path for path in paths if path != self.feature_file(classifier)]


def write_manifest(folder: Path, name: str, recipe: str, species: str, files: list[str] | None = None) -> None:
    files = sorted(files or (path.name for path in folder.glob("*.npz")))
    manifest = {"format_version": FORMAT_VERSION, "name": name, "recipe": recipe, "species": species, "files": files}
    manifest["checksums"] = {file: checksum([folder / file]) for file in files}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")


def checksum(paths: Iterable[Path]) -> str:
    """The SHA-256 of the files' bytes, end to end."""
    digest = hashlib.sha256()
    for path in paths:
        with path.open("rb") as file:
            while block := file.read(2**20):
                digest.update(block)
    return digest.hexdigest()
