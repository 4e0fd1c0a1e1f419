"""Accuracy of ptRNA models through `rnasift.score`, beside length alone and Infernal, as Markdown tables.

A model that was fitted on the test splits flatters itself on them: train one on `labelled_rnas.py --train-only`.
"""

import argparse
import gzip
import subprocess
import tempfile
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl

import rnasift
from rnasift.inputs.text.fasta import read_fasta
from rnasift.models.evaluation import Figure
from rnasift.training.metrics import share
from rnasift.training.ptrna.evaluation import FAMILIES, quick_scores, resampled_units, sensitivity
from rnasift.training.ptrna.labelled import IS_PTRNA, TEST, TRAIN

FLANK = 30


def read_representatives(data: Path) -> pl.DataFrame:
    rnas = pl.read_csv(data / "ptrna" / "labelled.tsv.gz", separator="\t", infer_schema=False)
    rnas = rnas.with_columns(
        pl.col("sequence").str.replace_all("U", "T"),
        clan=pl.coalesce("clan", "rfam_acc", "cluster"),
        bases=pl.col("sequence").str.len_bytes(),
        form=pl.lit("whole"),
    )
    return rnas.filter(pl.col("bases") <= 600).unique("cluster", keep="first", maintain_order=True)


def other_sets(data: Path, known: list[str]) -> dict[str, list[str]]:
    """Altered ptRNAs of known families, transcripts that no model trained on, and the independent sets."""
    random = np.random.default_rng(0)

    def pieces(sources: list[str], lengths: list[int]) -> list[str]:
        drawn = ((sources[random.integers(len(sources))], length) for length in lengths)
        return [text[(start := random.integers(len(text) - length)) : start + length] for text, length in drawn]

    transcripts = pl.concat(read_fasta(data / "unlabelled" / "transcripts.fa.gz"))
    mrnas = transcripts.filter(pl.col("header").str.contains("protein_coding"))["sequence"].to_list()
    with gzip.open(data / "unlabelled" / "chr18.fa.gz", "rt") as file:
        chromosome = "".join(line.strip().upper() for line in file if not line.startswith(">"))
    lengths = random.integers(60, 301, 6000).tolist()
    long_mrnas = [text for text in mrnas if len(text) > 300]
    flanks = iter(pieces(long_mrnas, [FLANK] * 2 * len(known)))
    sets = {
        "Known families, a fifth cut off one end": [
            text[len(text) // 5 :] if index % 2 else text[: -(len(text) // 5)] for index, text in enumerate(known)
        ],
        f"Known families, {FLANK} nt of flank on each side": [next(flanks) + text + next(flanks) for text in known],
        "Whole mRNAs": mrnas,
        "Pieces of mRNA, 60-300 nt": pieces(long_mrnas, lengths),
        "Pieces of chr18, 60-300 nt": [text for text in pieces([chromosome], lengths) if "N" not in text],
    }
    for path in sorted((data / "ptrna" / "independent").glob("*.fa.gz")):
        records, name = pl.concat(read_fasta(path)), path.name.removesuffix(".fa.gz")
        sets[name] = records["sequence"].to_list()
        if novel := records.filter(pl.col("header").str.contains("overlap=none"))["sequence"].to_list():
            sets[f"{name}, overlap=none"] = novel
    return sets


def write_fasta(path: Path, sequences: list[str]) -> Path:
    path.write_text("".join(f">{index}\n{sequence}\n" for index, sequence in enumerate(sequences)))
    return path


def score_with_models(fasta: Path, models: str) -> tuple[pl.Series, pl.Series]:
    table = rnasift.score(fasta, models=models, classifiers="ptrna", skip_structures=True, cores=1)
    return pl.Series(table["ptrna"].fillna(0).to_numpy()), pl.Series(table["ptrna_call"].fillna(False).to_numpy(bool))


def score_with_infernal(fasta: Path, profiles: Path, count: int) -> pl.Series:
    """Each sequence's best bit score, or 0."""
    hits = fasta.with_suffix(".hits")
    options = ["--hmmonly", "--toponly", "--cpu", "0", "-T", "1", "--tblout", str(hits)]
    subprocess.run(["cmsearch", *options, str(profiles), str(fasta)], check=True, stdout=subprocess.DEVNULL)
    scores = np.zeros(count)
    for fields in (line.split() for line in hits.read_text().splitlines() if not line.startswith("#")):
        scores[int(fields[0])] = max(scores[int(fields[0])], float(fields[14]))
    return pl.Series(scores)


def shown(figure: Figure) -> str:
    digits = 2 if 0 < figure["high"] < 0.02 else 1
    value, low, high = (f"{100 * rate:.{digits}f}" for rate in (figure["value"], figure["low"], figure["high"]))
    return f"{value}% ({low}-{high})"


def measure(
    test: pl.DataFrame, scores: pl.Series, calls: pl.Series | None, sets: dict[str, list[str]]
) -> dict[str, str]:
    """A method that makes no calls of its own calls whatever beats 99% of the test negatives."""
    if calls is None:
        calls = scores > scores[: test.height].filter(~test.select(IS_PTRNA).to_series()).quantile(0.99, "higher")
    test = test.with_columns(score=scores[: test.height], called=calls[: test.height])
    results = {}
    for split, name in FAMILIES.items():
        pool = test.filter(~IS_PTRNA | (pl.col("split") == split))
        results[f"Sensitivity at 1% FPR, {name}"] = shown(sensitivity(pool, "score"))
    subsets = {f"ptRNAs of {name}": test.filter(IS_PTRNA, split=split) for split, name in FAMILIES.items()}
    for name, rows in (subsets | {"other RNAs": test.filter(~IS_PTRNA)}).items():
        results[f"Called: {name} ({rows.height:,})"] = shown(share(rows["called"].to_numpy(), resampled_units(rows)))
    first = test.height
    for name, sequences in sets.items():
        hits = calls[first : first + len(sequences)].to_numpy()
        results[f"Called: {name} ({len(hits):,})"] = shown(share(hits, np.arange(len(hits))))
        first += len(hits)
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the data folder, with ptrna/ and unlabelled/")
    parser.add_argument("--models", nargs="*", default=[], help="model folders or names, scored on every set")
    parser.add_argument("--slow-models", nargs="*", default=[], help="models that fold everything: test splits only")
    parser.add_argument("--infernal", type=Path, help="`cmbuild` of train_seed_alignments.sto.gz")
    arguments = parser.parse_args()

    rnas = read_representatives(arguments.data)
    test = rnas.filter(pl.col("split") != TRAIN)
    sets = other_sets(arguments.data, test.filter(IS_PTRNA, split=TEST)["sequence"].to_list())
    short_sets = {name: texts for name, texts in sets.items() if name.startswith(("Known", "ensembl", "snopy_mouse"))}
    columns = {}
    with tempfile.TemporaryDirectory() as scratch:

        def fasta_with(more: dict[str, list[str]]) -> Path:
            return write_fasta(Path(scratch, "rnas.fa"), [*test["sequence"], *chain(*more.values())])

        for models in arguments.models:
            columns[models] = measure(test, *score_with_models(fasta_with(sets), models), sets)
        for models in arguments.slow_models:
            columns[models] = measure(test, *score_with_models(fasta_with({}), models), {})
        if arguments.infernal:
            count = test.height + sum(map(len, short_sets.values()))
            scores = score_with_infernal(fasta_with(short_sets), arguments.infernal, count)
            columns["Infernal"] = measure(test, scores, None, short_sets)
    columns["Length alone"] = measure(
        test, pl.Series(quick_scores(rnas.filter(split=TRAIN), test, ["bases"])), None, {}
    )

    print("| |", " | ".join(columns), "|\n|---|" + "---|" * len(columns))
    for row in dict.fromkeys(chain(*columns.values())):
        print(f"| {row} |", " | ".join(column.get(row, "") for column in columns.values()), "|")


if __name__ == "__main__":
    main()
