"""Whether a folder's files are what their names say, and were trained together, by what they record of themselves."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rnasift.core.errors import RnasiftError
from rnasift.families import FAMILY_OF
from rnasift.families.circrna.webcircrna import pair_name
from rnasift.models.archive import Archive, read_header
from rnasift.models.model_set import MANIFEST, ModelSet, checksum
from rnasift.scoring.scorer import Families

_REMEDY = "copy the whole model folder again"


def check_models(families: Families) -> None:
    """Refuse now, and not after hours of work, a misplaced file, or a damaged one that the run would read."""
    for models in dict.fromkeys(ready.models for ready in families):
        _check_members(models.folder, models.files)
    for ready in families:
        ready.models.learned(ready.family.name)
        for classifier in (*ready.settings.classifiers, *ready.family.helpers):
            ready.variants(classifier)
    for models in dict.fromkeys(ready.models for ready in families):
        _check_checksums(models)


def _check_checksums(models: ModelSet) -> None:
    for name, expected in models.checksums.items():
        if name in models.files and checksum([models.folder / name]) != expected:
            raise _foreign_file(models.folder / name, f"the set that {MANIFEST} lists")


def _check_members(folder: Path, files: list[str]) -> None:
    families: dict[str, dict[Path, dict[str, Any]]] = {}
    for path in (folder / name for name in files):
        header = read_header(path)
        if path.name != (own_name := _own_name(header)):
            raise RnasiftError(f"model file {path} is a copy of {own_name} under another name: {_REMEDY}")
        if (card := header.get("card")) and card["classifier"] in FAMILY_OF:
            families.setdefault(FAMILY_OF[card["classifier"]].name, {})[path] = card
    for family, cards in families.items():
        _check_features(folder / f"{family}.features.npz", cards)
        _check_training_data(cards)


def _foreign_file(path: Path, others: str) -> RnasiftError:
    return RnasiftError(f"model file {path} was not trained with {others}, and belongs to another set: {_REMEDY}")


def _own_name(header: Mapping[str, Any]) -> str:
    if card := header.get("card"):
        return f"{card['classifier']}.{card['variant']}.npz"
    # A feature file of release 0.1.0 does not name its family, but only the ptRNA features have a limit on length.
    return f"{header.get('family', 'ptrna' if 'longest' in header else 'circrna')}.features.npz"


def _check_features(feature_file: Path, cards: Mapping[Path, dict[str, Any]]) -> None:
    """One model that does not fit the feature file is the stranger. If several do not, the feature file is."""
    header = read_header(feature_file)
    chosen_pairs = Archive.load(feature_file).arrays["word_pairs/pairs"].tolist() if "word_pairs" in header else []
    pairs = {pair_name(*pair) for pair in chosen_pairs}
    listed = header.get("groups", ())  # for each classifier, or for the whole family
    groups = set().union(*listed.values()) if isinstance(listed, dict) else set(listed)

    def fits(card: Mapping[str, Any]) -> bool:
        copy = header.get(card["variant"], {}).get("card", card)  # 0.1.0's ptRNA features hold a copy of the model
        return (
            groups.issuperset(card["groups"])
            and pairs.issuperset(name for name in card["features"] if name.startswith("pair_"))
            and copy["metrics"] == card["metrics"]
        )

    misfits = [path for path, card in cards.items() if not fits(card)]
    if len(misfits) > 1:
        raise _foreign_file(feature_file, f"{misfits[0].name} or {misfits[1].name}")
    if misfits:
        raise _foreign_file(misfits[0], feature_file.name)


def _check_training_data(cards: Mapping[Path, dict[str, Any]]) -> None:
    """A family is trained in one go, from one set of files."""
    sources = {path: frozenset(card["data_checksums"].items()) for path, card in cards.items()}
    counts = Counter(sources.values())
    if len(counts) > 1:
        rarest, *_, commonest = sorted(sources, key=lambda path: counts[sources[path]])
        raise _foreign_file(rarest, commonest.name)
