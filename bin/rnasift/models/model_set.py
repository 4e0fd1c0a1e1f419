"""A model folder: `modelset.json`, a feature file for each family of classifiers, and a file for each variant."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from rnasift.core import resources
from rnasift.core.errors import RnasiftError
from rnasift.models.archive import FORMAT_VERSION, Archive, check_format, require_file
from rnasift.models.model import Model
from rnasift.scoring.membership import check_members, foreign_file
from rnasift.settings import CODING_POTENTIAL, FAMILIES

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
            self.species: str = manifest["species"]
            self.files: list[str] = manifest["files"]
            self._checksums: dict[str, str] = manifest.get("checksums", {})
        except (FileNotFoundError, NotADirectoryError):
            raise RnasiftError(
                f"models: {folder} has no {MANIFEST}: give default, paper, or a folder made by training"
            ) from None
        except (ValueError, KeyError, TypeError):
            raise RnasiftError(f"model file {path} is damaged: copy it again, or retrain") from None
        self._variants: dict[str, list[Model]] = {}
        self._learned: dict[str, Archive] = {}

    @classmethod
    def named(cls, name: str | Path) -> "ModelSet":
        """A shipped set, or a folder made by training."""
        return cls(resources.MODELS / name if name in RECIPES else Path(name))

    def check(self, classifiers: Sequence[str]) -> None:
        """Refuse now, and not after hours of work, a misplaced file, or a damaged one that these classifiers read."""
        check_members(self.folder, self.files)
        families = self.families(classifiers)
        for family in families:
            self.learned(family)
        for classifier in [*classifiers, CODING_POTENTIAL] if "circrna" in families else classifiers:
            self.variants(classifier)
        for name, expected in self._checksums.items():
            if name in self.files and checksum([self.folder / name]) != expected:
                raise foreign_file(self.folder / name, f"the set that {MANIFEST} lists")

    def learned(self, family: str) -> Archive:
        """The content of the family's feature file."""
        if family not in self._learned:
            self._learned[family] = Archive.load(self.feature_file(family))
        return self._learned[family]

    def variants(self, classifier: str) -> list[Model]:
        if classifier not in self._variants:
            paths = [self.folder / name for name in self.files if name.split(".")[0] == classifier]
            self._variants[classifier] = [
                Model.from_archive(Archive.load(path)) for path in paths if path != self.feature_file(classifier)
            ]
        return self._variants[classifier]

    def families(self, classifiers: Iterable[str]) -> list[str]:
        """The families whose features these classifiers need, of those that this set can score."""
        trained = {name.split(".")[0] for name in self.files}.intersection(classifiers)
        if not trained:
            raise RnasiftError(f"the models in {self.folder} include none of the chosen classifiers: choose others")
        return [family for family, members in FAMILIES.items() if trained.intersection(members)]

    def feature_file(self, family: str) -> Path:
        return self.folder / f"{family}.features.npz"

    def digest(self) -> str:
        paths = [self.folder / name for name in self.files]
        return checksum(map(require_file, paths))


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
