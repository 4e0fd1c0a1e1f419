import pytest

from rnasift.results import cohort
from scored_tables import circle, located, read_tsv, record, run_of, table, write_results


@pytest.fixture
def cohort_of(tmp_path, monkeypatch):
    monkeypatch.setattr(cohort, "_CELLS_AT_ONCE", 4)

    def run(records, *columns):
        scored = table(*records)
        write_results([scored], run_of(scored), tmp_path)
        return [" ".join(row[name] for name in columns) for row in read_tsv(tmp_path / "cohort.tsv")]

    return run


def test_transcripts_match_by_introns_whatever_their_ids_and_ends(cohort_of):
    longer = {"start": 50, "exon_starts": [50, 200, 300, 400]}
    skipping = {"exon_starts": [100, 200, 400], "exon_ends": [102, 203, 405]}
    records = [
        located("STRG.1", sample="a", tpm=1.5),
        located("STRG.2", sample="a", tpm=2.0, **skipping),
        located("STRG.2", sample="b", tpm=0.1, cp_pcg=0.8, **longer),
        located("STRG.3", sample="b", tpm=0.2),
        located("=anti", sample="b", strand="-"),
    ]
    columns = (
        "start",
        "strand",
        "intron_starts",
        "intron_ends",
        "samples",
        "circ_score",
        "a:id",
        "a:tpm",
        "b:id",
        "b:tpm",
    )
    assert cohort_of(records, *columns) == [
        "100 + 102,203 200,400 1 0.2 STRG.2 2 NA NA",
        "50 + 102,203,304 200,300,400 2 0.8 STRG.1 1.5 STRG.2,STRG.3 0.3",
        "100 - 102,203,304 200,300,400 1 0.2 NA NA '=anti NA",
    ]


def test_circles_match_by_backsplice_and_never_with_transcripts(cohort_of):
    one_exon = {"start": 200, "end": 304, "exon_starts": [200], "exon_ends": [304]}
    records = [
        circle("x", sample="a", reads=12.0),
        circle("far", sample="a", reads=1.0, start=1000, end=1100),
        record("no_coordinates", sample="b"),
        circle("y", sample="c", reads=3.0, **one_exon),
        located("z", sample="d", **one_exon),
    ]
    assert cohort_of(records, "match", "start", "samples", "a:reads", "c:reads", "d:id") == [
        "backsplice 200 2 12 3 NA",
        "interval 200 1 NA NA z",
        "backsplice 1000 1 1 NA NA",
    ]
