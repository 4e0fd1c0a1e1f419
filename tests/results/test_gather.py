import json

import pytest

from rnasift.core.errors import RnasiftError
from rnasift.results import counts, sorter
from rnasift.scoring.table import TABLE_COLUMNS
from scored_tables import circle, host, ptrna, read_tsv, record, run_of, table, unscored, write_results


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_ids_come_out_as_they_went_in(tmp_path):
    ids = ["007", "NA", "=1+1", '"a"', "a,b|c", "é", "1e5", "007"]
    scored = table(*map(record, ids))
    write_results([scored], run_of(scored), tmp_path)
    lines = (tmp_path / "s/s.scores.tsv").read_text().splitlines()
    assert lines[0].split("\t") == list(TABLE_COLUMNS)
    assert [line.split("\t")[0] for line in lines[1:]] == ids


def test_values_are_printed_plainly(tmp_path):
    scored = table(ptrna("p", reads=12.0, tpm=0.0000001), record("r", reads=30_000_000.0), unscored("u"))
    write_results([scored], run_of(scored), tmp_path)
    called, plain, skipped = read_tsv(tmp_path / "s/s.scores.tsv")
    assert (called["reads"], called["tpm"], called["ptrna_fpr"]) == ("12", "0.0000001", "0.00002")
    assert (called["ptrna_call"], plain["ptrna_call"], skipped["ptrna_call"]) == ("true", "false", "NA")
    assert plain["reads"] == "30000000"


def test_a_sample_without_records_gets_a_header(tmp_path):
    run = run_of(table(), empty=["none"])
    write_results([table()], run, tmp_path)
    assert (tmp_path / "none/none.scores.tsv").read_text() == "\t".join(TABLE_COLUMNS) + "\n"
    assert json.loads((tmp_path / "pipeline_info/run.json").read_text()) == run


def test_shards_batches_and_spills_change_no_byte(tmp_path, monkeypatch):
    scored = table(
        *(
            make(f"{make.__name__}{n}", sample=sample, gene_id=f"g{n % 4}", cp_pcg=n * 7 % 5 / 5, tpm=n / 10)
            for sample, make in (("b", host), ("a", circle), ("c", ptrna), ("d", host))
            for n in range(9)
        )
    )
    write_results([scored], run_of(scored), tmp_path / "whole")
    monkeypatch.setattr(counts, "_BATCH_ROWS", 4)
    monkeypatch.setattr(sorter, "_PART_BYTES", 1000)
    write_results([scored[:1], scored[:0], scored[1:20], scored[20:]], run_of(scored), tmp_path / "pieces")
    assert contents(tmp_path / "pieces") == contents(tmp_path / "whole")


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([0, 2], "sample s: 2 records were read but 1 were scored"),
        ([0, 1], "sample t: 1 records were read but 0 were scored"),
        ([0, 1, 1, 2], "sample s: 2 records were read but 3 were scored"),
        ([2, 0, 1], "out of order"),
        ([0, 1, 2, 3], "sample 'u' that is not in this run"),
    ],
)
def test_wrong_shards_leave_nothing(tmp_path, rows, message):
    scored = table(record("a"), record("b"), record("c", sample="t"), record("d", sample="u"))
    with pytest.raises(RnasiftError, match=message):
        write_results([scored[row] for row in rows], run_of(scored[:3]), tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_failed_rerun_leaves_the_earlier_results(tmp_path):
    scored = table(host("a"), host("b"))
    write_results([scored], run_of(scored), tmp_path)
    before = contents(tmp_path)
    with pytest.raises(RnasiftError):
        write_results([scored[:1]], run_of(scored), tmp_path)
    assert contents(tmp_path) == before
