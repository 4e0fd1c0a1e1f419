"""All that the run's report needs of some samples. It is small, whatever their size, and passes between tasks."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from rnasift.reports.candidates import LEADS, best_leaders, leader_schema
from rnasift.reports.summary import Summary
from rnasift.scoring.outcomes import Outcomes


@dataclass(frozen=True)
class Overview:
    summaries: list[Summary]
    leaders: dict[str, pl.DataFrame]

    @property
    def outcomes(self) -> Outcomes:
        return sum((summary.outcomes for summary in self.summaries), Outcomes())

    def save(self, path: Path) -> None:
        leaders = {name: table.to_dicts() for name, table in self.leaders.items()}
        path.write_text(json.dumps({"summaries": [each.to_json() for each in self.summaries], "leaders": leaders}))

    @classmethod
    def load(cls, paths: Sequence[Path]) -> "Overview":
        """Of the samples of all these files, in order."""
        parts = [json.loads(path.read_bytes()) for path in paths]
        rows = {name: [row for part in parts for row in part["leaders"][name]] for name in LEADS}
        leaders = {name: best_leaders(name, pl.DataFrame(rows[name], leader_schema())) for name in LEADS}
        return cls([Summary.from_json(each) for part in parts for each in part["summaries"]], leaders)
