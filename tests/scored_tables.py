"""Hand-built scored records, so that tests of results and reports do not depend on any model."""

import csv

import polars as pl

from rnasift.core.staging import staged
from rnasift.modes.score.local import stage_results
from rnasift.results.ownership import replaced
from rnasift.scoring.table import SCORED

TOY = {"name": "toy", "recipe": "default", "species": "human", "digest": "0123456789abcdef"}
HAIRPIN = "GGGGAAAACCCCTT"
EXONS = {"exon_starts": [100, 200, 300, 400], "exon_ends": [102, 203, 304, 405]}


def record(id, **values):
    """A coding transcript that is called as nothing."""
    return {
        **{"sample": "s", "id": id, "kind": "linear", "length": 14, "status": "ok", "evidence": "sequence"},
        **{"cp_pcg": 0.2, "cp_pcg_fpr": 0.7, "cp_lncrna": 0.3, "cp_lncrna_fpr": 0.6, "circ_call": False},
        **{"circ_classifier": "cp_pcg", "circ_model": "linear.sequence", "biotype": "protein_coding"},
        **{"ptrna": 0.0, "ptrna_fpr": 1.0, "ptrna_call": False},
        **values,
    }


def located(id, **values):
    place = {"chrom": "chr1", "start": 100, "end": 405, "strand": "+", **EXONS}
    return record(id, **{**place, "evidence": "exons", "circ_model": "linear.exons", **values})


def host(id, **values):
    pairs = [
        {"first_exon": 2, "last_exon": 3, "probability": 0.61},
        {"first_exon": 2, "last_exon": 2, "probability": 0.2},
    ]
    called = {"cp_pcg": 0.95, "cp_pcg_fpr": 0.01, "circ_call": True, "sp_circ": 0.4, "sp_circ_fpr": 0.5}
    return located(id, **{**called, "sequence": "AACCCGGGGTTTTT", "backsplices": pairs, **values})


def circle(id, **values):
    shape = {"kind": "circle", "start": 200, "end": 304, "exon_starts": [200, 300], "exon_ends": [203, 304]}
    context = {"host_exon_starts": EXONS["exon_starts"], "host_exon_ends": EXONS["exon_ends"]}
    scores = {"circ_call": None, "circ_model": "circle.exons", "sp_circ": 0.6, "sp_circ_fpr": 0.3}
    return located(id, **{**shape, **context, **scores, "length": 7, "sequence": "CCCGGGG", **values})


def ptrna(id, **values):
    call = {"ptrna": 0.99, "ptrna_fpr": 0.00002, "ptrna_call": True, "ptrna_strand": "forward"}
    classes = {"ptrna_class": "snoRNA", "ptrna_class_prob": 0.9, "prob_snoRNA": 0.9, "prob_snRNA": 0.1}
    fold = {"sequence": HAIRPIN, "structure": "((((....))))..", "mfe": -5.4}
    other = {"biotype": "snoRNA", "circ_classifier": None, "circ_call": None}
    return record(id, **{**call, **classes, **fold, **other, **values})


def unscored(id, **values):
    return {"sample": "s", "id": id, "kind": "linear", "length": 1, "status": "too_short", **values}


def table(*records):
    return pl.DataFrame(list(records), schema=SCORED)


def run_of(scored, empty=(), **parameters):
    """The description of a run that read exactly these records, and samples that had none."""
    counts = dict(scored.group_by("sample", maintain_order=True).len().iter_rows()) | dict.fromkeys(empty, 0)
    kinds = dict(scored.select("sample", "kind").iter_rows())
    models = [
        ("cp_pcg", "linear.sequence", 0.41),
        ("cp_pcg", "linear.exons", 0.57),
        ("cp_pcg", "circle.exons", None),
        ("cp_lncrna", "linear.sequence", 0.33),
        ("sp_circ", "circle.exons", None),
        ("ptrna", "sequence", 0.93),
    ]
    return {
        "parameters": {"circ_fpr": 0.05, "ptrna_fpr": 0.01, "species": "human", **parameters},
        "versions": {"rnasift": "1.2.3", "ViennaRNA": "2.7.0"},
        "model_set": {
            **TOY,
            "families": {"circrna": TOY, "ptrna": TOY},
            "models": [
                {
                    **{"classifier": classifier, "variant": variant, "sensitivity": sensitivity, "metrics": {}},
                    "question": f"The question of {classifier}?",
                    "negatives": f"The negatives of {classifier}.",
                    "verdict": f"The verdict on {classifier} {variant}.",
                }
                for classifier, variant, sensitivity in models
            ],
        },
        "samples": [
            {
                **{"name": name, "file": "in.fa", "format": "fasta", "kind": kinds.get(name, "linear")},
                **{"records": count, "notes": ["A note on this sample."]},
            }
            for name, count in counts.items()
        ],
        "notes": ["A note on the run."],
    }


def write_results(shards, run, outdir):
    shards = list(shards)
    with staged(outdir, replaced(sample["name"] for sample in run["samples"])) as staging:
        stage_results(lambda: shards, run, run, staging)


def read_tsv(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
