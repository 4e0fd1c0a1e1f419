import polars as pl
import pytest

from rnasift.reports import candidates
from rnasift.results import counts
from scored_tables import host, ptrna, record, run_of, table, unscored


def select(scored):
    samples = run_of(scored)["samples"]
    chooser = candidates.Candidates(samples)
    return pl.concat(map(chooser.add, counts.counted([scored], samples))), chooser.leaders


@pytest.mark.parametrize("batch_rows", [1, 4, 100])
def test_a_large_sample_keeps_its_best_hosts_and_its_best_ptrnas(monkeypatch, batch_rows):
    monkeypatch.setattr(counts, "_BATCH_ROWS", batch_rows)
    monkeypatch.setattr(candidates, "EXPLORER_RECORDS", 4)
    monkeypatch.setattr(candidates, "LEADERS", 2)
    scored = table(
        unscored("u"),
        *(host(f"h{score}", cp_pcg=score / 100) for score in (91, 95, 92, 94, 93)),
        *(ptrna(f"p{score}", ptrna=score / 100) for score in (81, 83, 82)),
        record("r"),
        unscored("u", sample="t"),
        host("h96", sample="t", cp_pcg=0.96),
    )
    kept, leaders = select(scored)
    assert kept.select("id", "number").rows() == [("h95", 3), ("h94", 5), ("p83", 8), ("p82", 9), ("h96", 2), ("u", 1)]
    assert {name: best["id"].to_list() for name, best in leaders.items()} == {
        "hosts": ["h96", "h95"],
        "circles": [],
        "ptrnas": ["p83", "p82"],
    }


def test_hosts_of_both_biotypes_are_ranked_by_their_rates():
    lncrna = host("lncRNA", circ_classifier="cp_lncrna", cp_lncrna=0.96, cp_lncrna_fpr=0.04)
    kept, leaders = select(table(lncrna, host("coding", cp_pcg=0.9, cp_pcg_fpr=0.003)))
    assert kept["id"].to_list() == leaders["hosts"]["id"].to_list() == ["coding", "lncRNA"]


def test_a_gene_leads_once():
    isoforms = [host("a1", gene_id="A"), host("b", cp_pcg=0.9), host("a2", gene_id="A", sample="t", cp_pcg=0.99)]
    assert select(table(*isoforms))[1]["hosts"]["id"].to_list() == ["a2", "b"]


def test_heavy_records_are_held_to_a_budget(monkeypatch):
    monkeypatch.setattr(candidates, "EXPLORER_BYTES", 25_000)
    kept, _ = select(table(*(record("x" * 10_000, cp_pcg=score) for score in (0.1, 0.3, 0.2))))
    assert kept["cp_pcg"].to_list() == [0.3, 0.2]
