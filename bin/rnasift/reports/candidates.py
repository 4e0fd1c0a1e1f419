"""The best records of each sample and of the run, kept as the records pass."""

import numpy as np
import polars as pl

from rnasift.results.columns import CIRC_FPR, CIRC_SCORE, MERIT, RANKED_BY, STANDING
from rnasift.scoring.run_info import SampleInfo

EXPLORER_RECORDS = 10_000
EXPLORER_BYTES = 10 * 2**20
LEADERS = 15

_IS_PTRNA = pl.col("ptrna_call").fill_null(False)
# Called ptRNAs are ranked apart from the rest, and the two lists take turns, so neither crowds the other out.
_RANK = pl.col("merit").rank("ordinal", descending=True).over("sample_index", _IS_PTRNA)
_BYTES = pl.sum_horizontal(
    350,
    pl.sum_horizontal(pl.col("id", "structure", "sequence").str.len_bytes()),
    pl.col("structure").str.len_bytes() * 6 * _IS_PTRNA,
    pl.sum_horizontal(pl.col("exon_starts", "host_exon_starts").list.len()) * 20,
    pl.col("backsplices").list.len() * 55,
)
_LEADS = {
    "hosts": (pl.col("circ_call"), "standing"),
    "circles": ((pl.col("kind") == "circle") & pl.col("circ_score").is_not_null(), "standing"),
    "ptrnas": (pl.col("ptrna_call"), "ptrna"),
}


class Candidates:
    def __init__(self, samples: list[SampleInfo]) -> None:
        self._sizes = np.array([sample["records"] for sample in samples])
        self._starts = np.cumsum(self._sizes) - self._sizes
        self._unfinished: list[pl.DataFrame] = []
        self.leaders: dict[str, pl.DataFrame] = {}  # the run's best hosts, circles and ptRNAs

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
        for name, (eligible, score) in _LEADS.items():
            best = _leaders(records.filter(eligible), score)
            self.leaders[name] = _leaders(pl.concat([self.leaders.get(name, best.clear()), best]), score)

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


def _leaders(records: pl.DataFrame, score: str) -> pl.DataFrame:
    """The best few, one for each gene, so that a gene's isoforms in many samples do not fill the list."""
    order = pl.arg_sort_by(score, "row", descending=[True, False])
    genes = pl.coalesce("gene_name", "gene_id", "id").gather(order)
    return records[records.select(order.filter(genes.is_first_distinct()).head(LEADERS)).to_series()]


def _compact(table: pl.DataFrame) -> pl.DataFrame:
    """A copy that shares no text buffer with the batch it came from, so that the batch can be freed."""
    return pl.read_ipc(table.write_ipc(None).getvalue())
