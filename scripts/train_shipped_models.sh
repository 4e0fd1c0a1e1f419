#!/usr/bin/env bash
# Train both shipped model sets from a folder of public data. docs/training.md describes the folder.
set -euo pipefail

data=${1:?usage: train_shipped_models.sh DATA_FOLDER GENOME_FASTA OUTDIR}
genome=${2:?give the hg19 genome}
outdir=${3:?give a folder for the two model sets}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

gencode=$data/hg19/gencode_v19_transcripts.bed12.gz
cat "$data/hg19/transcripts.bed12.gz" "$gencode" >"$scratch/annotation.bed12.gz"
python "$(dirname "$0")/labelled_rnas.py" "$data/ptrna" >"$scratch/rnas.fa"

train() {
    rnasift train --recipe "$1" --outdir "$scratch/$1/$2" --cores 1 "${@:3}"
}

human=(--fasta "$genome" --transcript-fasta "$data/hg19/transcripts.fa.gz" --exclude-chromosomes "chr9,chr14,chr18")
circrna=(
    "${human[@]}" --classifiers "cp_pcg,cp_lncrna,sp_circ" --gtf "$scratch/annotation.bed12.gz"
    --circles "$data/circrna/circbase_hg19.tsv.gz"
)
train default circrna "${circrna[@]}" --repeats "$data/hg19/repeats.bed.gz" \
    --other-circles "$data/circrna/circrnadb_hg19.tsv.gz,$data/circrna/encode_cell_line_circs_hg19.tsv.gz"
train paper circrna "${circrna[@]}" --repeats "$data/hg19/alu_derived.bed.gz" \
    --noncoding "$data/circrna/paper_lncrna_coords_hg19.tsv.gz"

ptrna=(--classifiers "ptrna,ptrna_class" --rnas "$scratch/rnas.fa")
train default ptrna "${ptrna[@]}" "${human[@]}" --gtf "$gencode"
train paper ptrna "${ptrna[@]}"

for recipe in default paper; do
    python - "$scratch/$recipe" "$recipe" "$outdir" <<'PYTHON'
import sys
from pathlib import Path
from rnasift.modes.train import finish
halves, recipe, outdir = sys.argv[1:]
finish(list(Path(halves).iterdir()), {"recipe": recipe, "species": "human"}, recipe, Path(outdir, recipe))
PYTHON
done
