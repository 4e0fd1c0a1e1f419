"""The best records of each sample and of the run, kept as the records pass."""

from functools import cache

import numpy as np
import polars as pl

from rnasift.families.circrna.columns import CIRC_FPR, CIRC_SCORE, RANKED_BY
from rnasift.inputs.samples import SampleInfo
from rnasift.results.columns import MERIT, STANDING
from rnasift.scoring.table import SCORED

EXPLORER_RECORDS = 10_000
EXPLORER_BYTES = 10 * 2**20
LEADERS = 15

_IS_PTRNA = pl.col("ptrna_call").fill_null(False)
# Called ptRNAs are ranked apart from the rest, and the two lists take turns, so neither crowds the other out.
_RANK = pl.col("merit").rank("dense").rank("ordinal", descending=True).over("sample_index", _IS_PTRNA)
_BYTES = pl.sum_horizontal(
    350,
    pl.sum_horizontal(pl.col("id", "structure", "sequence").str.len_bytes()),
    pl.col("structure").str.len_bytes() * 6 * _IS_PTRNA,
    pl.sum_horizontal(pl.col("exon_starts", "host_exon_starts").list.len()) * 20,
    pl.col("backsplices").list.len() * 55,
)
# The run's best hosts, circles and ptRNAs: which records compete, and on what.
LEADS = {
    "hosts": (pl.col("circ_call"), pl.col("standing")),
    "circles": ((pl.col("kind") == "circle") & pl.col("circ_score").is_not_null(), pl.col("standing")),
    "ptrnas": (pl.col("ptrna_call"), pl.col("ptrna")),
}
_SHOWN = ("sample", "id", "gene_id", "gene_name", "biotype", "length", "reads", "ptrna", "ptrna_fpr", "ptrna_class")


@cache
def leader_schema() -> pl.Schema:
    """Not a constant: a query on import would start Polars' threads, and a process forked after that would hang."""
    return SCORED.to_frame().select(*_SHOWN, CIRC_SCORE, CIRC_FPR, STANDING, number=pl.col("length")).schema


class Candidates:
    def __init__(self, samples: list[SampleInfo]) -> None:
        self._sizes = np.array([sample["records"] for sample in samples])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._unfinished: list[pl.DataFrame] = []
        self.leaders: dict[str, pl.DataFrame] = dict.fromkeys(LEADS, leader_schema().to_frame())

    def add(self, scored: pl.DataFrame) -> pl.DataFrame:
        """What the explorers hold, best first, of the samples whose last record is in this batch."""
        numbers = scored["row"].to_numpy() - self._starts[scored["sample_index"].to_numpy()] + 1
        records = scored.with_columns(
            MERIT,
            STANDING,
            CIRC_SCORE,
            CIRC_FPR,
            ranked_by=RANKED_BY,
            number=numbers,
            sequence=pl.when(_IS_PTRNA).then("sequence"),
        )
        for name, (eligible, _) in LEADS.items():
            rivals = records.filter(eligible)[leader_schema().names()]
            self.leaders[name] = best_leaders(name, self.leaders[name].vstack(rivals))

        kept = (
            pl.concat([*self._unfinished, records]).with_columns(rank=_RANK).filter(pl.col("rank") <= EXPLORER_RECORDS)
        )
        latest = scored["sample_index"][-1]
        finished = pl.col("sample_index") < latest + int(numbers[-1] >= self._sizes[latest])
        self._unfinished = [_compact(kept.filter(~finished).drop("rank"))]
        fits = (pl.int_range(pl.len()) < EXPLORER_RECORDS) & (_BYTES.cum_sum() <= EXPLORER_BYTES)
        return (
            kept.filter(finished)
            .sort("sample_index", "rank", "row")
            .filter(fits.over("sample_index"))
            .sort("sample_index", "merit", "row", descending=[False, True, False])
        )


def best_leaders(name: str, records: pl.DataFrame) -> pl.DataFrame:
    """The best few, one for each gene, so that a gene's isoforms in many samples do not fill the list."""
    order = pl.arg_sort_by(LEADS[name][1], descending=True, maintain_order=True)
    genes = pl.coalesce("gene_name", "gene_id", "id").gather(order)
    return records[records.select(order.filter(genes.is_first_distinct()).head(LEADERS)).to_series()]


def _compact(table: pl.DataFrame) -> pl.DataFrame:
    """A copy that shares no text buffer with the batch it came from, so that the batch can be freed."""
    return pl.read_ipc(table.write_ipc(None).getvalue())
