"""A newly trained model folder appears whole, or not at all."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rnasift.core.disks import check_writable, scratch_folder, writing_results
from rnasift.core.errors import RnasiftError
from rnasift.core.staging import staged
from rnasift.models.model_set import MANIFEST


@contextmanager
def new_model_folder(outdir: Path) -> Iterator[Path]:
    """A scratch folder to train into, whose files are published on success. It has the name that the set will have."""
    check_writable(outdir)
    if (outdir / MANIFEST).exists():
        raise RnasiftError(f"{outdir} already holds trained models: choose another --outdir, or delete that one")
    with scratch_folder() as scratch:
        trained = scratch / outdir.resolve().name
        yield trained
        with writing_results(outdir), staged(outdir, [Path(MANIFEST)]) as staging:
            for path in trained.iterdir():
                shutil.copyfile(path, staging.draft(Path(path.name)))
