"""Where each file lies within the results folder."""

from pathlib import Path

RUN = Path("pipeline_info/run.json")
COHORT = Path("cohort.tsv")
MULTIQC_CONTENT = Path("multiqc/content")
SECTIONS = MULTIQC_CONTENT / "rnasift_*_mqc*"
MULTIQC_REPORT = Path("multiqc/multiqc_report.html")

SCORES = "scores.tsv"
GENES = "genes.tsv"
BACKSPLICES = "backsplice.bed"
PTRNA_FASTA = "ptrna.fa"
PTRNA_BED = "ptrna.bed"
CIRCLE_FASTA = "circle_candidates.fa"
CIRCLE_BED = "circle_candidates.bed"
EXPLORER = "report.html"
FEATURES = ("circrna_features.tsv", "ptrna_features.tsv")
SAMPLE_SUFFIXES = (SCORES, GENES, BACKSPLICES, PTRNA_FASTA, PTRNA_BED, CIRCLE_FASTA, CIRCLE_BED, EXPLORER, *FEATURES)


def sample_file(sample: str, suffix: str) -> Path:
    return Path(sample, f"{sample}.{suffix}")
