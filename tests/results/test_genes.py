from scored_tables import host, read_tsv, record, run_of, table, unscored, write_results


def test_each_gene_has_its_best_isoform_and_counts(tmp_path):
    scored = table(
        record("b1", gene_id="B", cp_pcg=0.3, cp_lncrna=0.9),
        record("a1", gene_id="A", cp_pcg=0.99),
        record("geneless"),
        record("b2", gene_id="B", cp_pcg=0.4),
        record("b3", gene_id="B", cp_pcg=0.4),
        host("a2", gene_id="A"),
        unscored("a3", gene_id="A"),
        unscored("c1", gene_name="C"),
        record("other", sample="t", gene_id="A"),
    )
    write_results([scored], run_of(scored), tmp_path)
    columns = ("gene_id", "records", "scored", "id", "circ_score", "circ_call")
    assert [tuple(row[name] for name in columns) for row in read_tsv(tmp_path / "s/s.genes.tsv")] == [
        ("A", "3", "2", "a2", "0.95", "true"),
        ("B", "3", "3", "b2", "0.4", "false"),
        ("NA", "1", "0", "c1", "NA", "NA"),
    ]
    assert [row["id"] for row in read_tsv(tmp_path / "t/t.genes.tsv")] == ["other"]


def test_formulas_stay_text(tmp_path):
    scored = table(record("=1+1", gene_id="@x", gene_name='"=2"', biotype="-y"))
    write_results([scored], run_of(scored), tmp_path)
    (row,) = read_tsv(tmp_path / "s/s.genes.tsv")
    assert [row[name] for name in ("id", "gene_id", "gene_name", "biotype")] == ["'=1+1", "'@x", '\'"=2"', "'-y"]
