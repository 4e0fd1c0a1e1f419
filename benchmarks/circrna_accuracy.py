"""Two checks that training does not make: the paper's models on the default set's questions, and mouse.

    python benchmarks/circrna_accuracy.py --gtf genes.bed12.gz --transcript-fasta transcripts.fa.gz --fasta hg19.fa \\
        --circles circbase.tsv.gz --other-circles a.tsv.gz,b.tsv.gz --exclude-chromosomes chr9,chr14,chr18 \\
        --paper blind_paper_models --mouse circles.fa.gz mrnas.fa.gz ncrnas.fa.gz

The options are those that the default set was trained with, so the records are those of its model cards.
The shipped paper models have seen those records: train `--paper` with the test chromosomes excluded as well.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter

import numpy as np
import polars as pl

import rnasift
from rnasift.core.parameters import checked_values
from rnasift.core.sequences import Array
from rnasift.families.circrna import FAMILY
from rnasift.families.circrna.options import CircrnaLabels
from rnasift.models.model_set import ModelSet
from rnasift.modes import MODES
from rnasift.scoring.choice import named_set
from rnasift.scoring.scorer import Scorer
from rnasift.training.circrna import build_dataset
from rnasift.training.metrics import auc
from rnasift.training.stages import labels_of


def report(title: str, labels: Array, scores: Array, groups: Array) -> None:
    print("{}: AUC {value:.2f} ({low:.2f}-{high:.2f})".format(title, **auc(labels, scores, groups)), flush=True)


def paper_on_default_questions(records: pl.DataFrame, paper: ModelSet) -> None:
    linear, biotype = pl.col("kind") == "linear", pl.col("biotype")
    questions = {
        "coding host": ("cp_pcg", "label", linear & (biotype == "protein_coding")),
        "lncRNA host": ("cp_lncrna", "label", linear & (biotype == "lncRNA")),
        "circle or decoy": ("cp_pcg", "label", ~linear),
        "host in stem cells": ("sp_circ", "stem", linear),
        "circle in stem cells": ("sp_circ", "stem", ~linear),
    }
    for title, (classifier, label, chosen) in questions.items():
        asked = records.filter("is_test", chosen, pl.col(label).is_not_null(), "evaluated", status="ok")
        for (evidence,), rows in asked.sort("evidence").group_by("evidence", maintain_order=True):
            # As circles, hosts get a stem-cell score without being called. The paper's models ignore the kind.
            as_circles = rows.with_columns(kind=pl.lit("circle"), biotype=pl.lit(None, pl.String))
            scored, _ = Scorer.of({FAMILY.name: paper}, {"classifiers": classifier})(as_circles)
            figures = (rows[label].to_numpy(), scored[classifier].to_numpy(), rows["region"].to_numpy())
            report(f"paper, {title}, {evidence}", *figures)


def mouse(circles: str, mrnas: str, ncrnas: str) -> None:
    """The paper's task: circles against whole transcripts. There are no mouse hosts or decoys to test on."""
    for models in ("paper", "default"):
        options = {"models": models, "kind": "circle", "species": "mouse", "classifiers": "cp_pcg,cp_lncrna"}
        positives, *negatives = (rnasift.score(path, cores=1, **options) for path in (circles, mrnas, ncrnas))
        for classifier, others in zip(("cp_pcg", "cp_lncrna"), negatives, strict=True):
            for column in (classifier, "length"):
                sides = [table.loc[table["status"] == "ok", column].to_numpy(float) for table in (positives, others)]
                labels = np.repeat([True, False], list(map(len, sides)))
                report(
                    f"mouse, {models}, {classifier} by {column}", labels, np.concatenate(sides), np.arange(len(labels))
                )


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    for name in ("gtf", "transcript-fasta", "fasta", "circles", "other-circles", "exclude-chromosomes"):
        parser.add_argument(f"--{name}")
    parser.add_argument("--paper", required=True)
    parser.add_argument("--mouse", nargs=3, required=True)
    options = parser.parse_args()
    given = {name: value for name, value in vars(options).items() if name not in ("paper", "mouse")}
    labels = labels_of(FAMILY, checked_values(given, MODES["train"].parameters))
    assert isinstance(labels, CircrnaLabels)
    paper_on_default_questions(build_dataset(labels, "default")[0], named_set(options.paper))
    mouse(*options.mouse)


if __name__ == "__main__":
    main()
