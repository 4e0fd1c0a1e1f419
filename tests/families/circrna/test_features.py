import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import stages
from synthetic import make_world
from world_records import sequence_records, world_records


def features_of(records, models="default"):
    return stages.features("circrna", records, models)


@pytest.mark.parametrize("models", ["default", "paper"])
def test_a_record_has_the_same_features_alone_and_among_others(models):
    records = pl.concat(
        [
            world_records("bed12", references=("fasta", "gtf", "repeats"))[:5],
            sequence_records(["ACGT" * 10, "A" * 500, "ATG" * 11]),
            sequence_records([None], status="empty", evidence=None),
            world_records("circles", "circle")[:4],
            world_records("circles", "circle", ("fasta",))[:2],
        ]
    )
    alone = pl.concat(features_of(record, models) for record in records.iter_slices(1))
    assert_frame_equal(features_of(records, models), alone, check_exact=True)


def test_what_a_record_lacks_is_null_and_not_zero():
    features = features_of(pl.concat([sequence_records(["ACGT" * 30]), world_records("bed12")[:1]]))
    assert features["log_exons"].to_list() == [None, pytest.approx(np.log1p(len(make_world().transcripts[0].exons)))]
    assert features["log_intron_alu_bases"].count() == features["run_length"].count() == 0


def test_back_splices_are_inner_runs_best_first():
    records = world_records("bed12")
    for count, runs in zip(
        records["exon_starts"].list.len(), stages.scores("circrna", records)["backsplices"].to_list(), strict=True
    ):
        assert len(runs) == min(5, (count - 2) * (count - 1) // 2)
        assert all(1 < run["first_exon"] <= run["last_exon"] < count for run in runs)
        probabilities = [run["probability"] for run in runs]
        assert probabilities == sorted(probabilities, reverse=True)


def test_long_flanking_introns_put_a_run_first():
    gaps = [300, 300, 40_000, 300, 40_000, 300, 300]
    starts = np.cumsum([0, *(gap + 150 for gap in gaps)]).tolist()
    sequence = make_world().genome["chr2"][:1200]
    exons = {"exon_starts": [starts] * 2, "exon_ends": [[start + 150 for start in starts]] * 2}
    records = sequence_records([sequence] * 2, evidence="exons", strand=["+", "-"], **exons)
    best = [runs[0] for runs in stages.scores("circrna", records)["backsplices"].to_list()]
    assert [(run["first_exon"], run["last_exon"]) for run in best] == [(4, 5), (4, 5)]
