#!/usr/bin/env bash
# Resolves pyproject.toml into requirements/constraints.txt with uv. Arguments go to uv: --upgrade, for example.
set -euo pipefail
cd "$(dirname "$0")/.."

uv pip compile pyproject.toml --all-extras --python-version 3.11 --no-annotate --quiet \
    --custom-compile-command scripts/pin.sh --output-file requirements/constraints.txt "$@"

# Nextflow reuses a Conda environment until its file changes, so each file must change with the pins.
digest=$(cat requirements/*.txt | sha256sum | cut -c 1-12)
sed -i "s/^name: .*/name: rnasift-$digest/" modules/local/*/environment*.yml
