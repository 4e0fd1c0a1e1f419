"""The synthetic genome's transcripts and circles as records, read by the real readers."""

import tempfile
from functools import cache
from pathlib import Path

import polars as pl

from rnasift.core.records import conform
from rnasift.inputs.index import indexed
from rnasift.inputs.prepare import Preparation
from rnasift.inputs.resolving.reading import Reading
from rnasift.inputs.samples import read_samples
from rnasift.inputs.tracks import MEASURED
from synthetic import make_world


@cache
def world_records(name, kind="linear", references=("fasta", "gtf")):
    with tempfile.TemporaryDirectory() as folder:
        files = make_world().write(Path(folder))
        given = dict(**{key: files["genome" if key == "fasta" else key] for key in references})
        return pl.concat(
            Preparation(read_samples(files[name], kind), Reading()).batches(indexed(given, "human", Path(folder)))
        )


def sequence_records(sequences, **columns):
    """Linear records with sequence evidence alone, unless the columns say otherwise."""
    table = pl.DataFrame({"sequence": sequences}, {"sequence": pl.String})
    fixed = {"sample": "s", "kind": "linear", "status": "ok", "evidence": "sequence"} | columns
    return conform(
        table.with_columns(
            id=pl.format("r{}", pl.int_range(pl.len())),
            length=pl.col("sequence").str.len_bytes(),
            **{name: pl.lit(pl.Series(value) if isinstance(value, list) else value) for name, value in fixed.items()},
        ),
        MEASURED,
    )
