#!/usr/bin/env python3
"""Write the labelled FASTA that ptRNA training takes, from a table of RNAs and the table of their Rfam families."""

import argparse
import csv
import gzip
import sys
from collections.abc import Iterator
from pathlib import Path

_MISSING = ("", "-", "NA")


def read_table(path: Path) -> Iterator[dict[str, str]]:
    with gzip.open(path, "rt", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds labelled.tsv.gz and rfam_families.tsv.gz")
    parser.add_argument("--train-only", action="store_true", help="leave out the test splits, to benchmark on them")
    arguments = parser.parse_args()
    folder = arguments.folder
    families = {row["rfam_acc"]: row for row in read_table(folder / "rfam_families.tsv.gz")}
    for row in read_table(folder / "labelled.tsv.gz"):
        if arguments.train_only and row["split"] != "train":
            continue
        family = families.get(row["rfam_acc"], {})
        # snoRNAs guide the modification of rRNA, so training is told which of the other RNAs those are.
        is_target = row["class"] == "other" and "rRNA" in family.get("rfam_type", "")
        labels = {
            "class": "rRNA" if is_target and family["domain"].startswith("Eukaryota") else row["class"],
            "family": row["rfam_acc"],
            "clan": row["clan"],
            "cluster": row["cluster"],
            "split": row["split"],
        }
        header = " ".join(f"{name}={value}" for name, value in labels.items() if value not in _MISSING)
        sys.stdout.write(f">{row['id']} {header}\n{row['sequence']}\n")


if __name__ == "__main__":
    main()
