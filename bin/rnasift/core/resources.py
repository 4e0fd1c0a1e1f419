"""Files that ship with rnasift. A wheel holds them in the package; a checkout holds them at its root."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

MODELS = _ROOT / "assets" / "models"
EXAMPLE = _ROOT / "assets" / "example"
