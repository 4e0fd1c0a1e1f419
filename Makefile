PYTHON ?= python3
export PATH := $(CURDIR)/.venv/bin:$(PATH)

NEXTFLOW_SOURCES := main.nf nextflow.config conf workflows modules

.PHONY: example setup test lint test-containers test-browser test-executors nf-test schema containers sif

example: setup
	nextflow run . -profile test --outdir results
	@echo "Open results/multiqc/multiqc_report.html"

setup: .venv/installed
	scripts/require.sh java:default-jre-headless ps:procps
	command -v nextflow >/dev/null || $(MAKE) .venv/bin/nextflow

test: setup
	scripts/require.sh bedtools git
	pytest

lint: setup
	ruff check .
	ruff format --check .
	mypy
	lint-imports --no-cache --no-logo
	nextflow lint -o concise $(NEXTFLOW_SOURCES)

test-containers: setup
	scripts/require.sh podman buildah runc debootstrap
	pytest -m containers

test-browser: setup
	scripts/require.sh chromium
	pytest -m browser

test-executors: setup
	scripts/require.sh podman buildah runc debootstrap munged:munge slurmctld:slurm-wlm
	command -v apptainer >/dev/null || micromamba create -y -p .tools/apptainer -c conda-forge apptainer=1.4.5
	PATH="$$PATH:$(CURDIR)/.tools/apptainer/bin" pytest -m executors

nf-test: setup
	nf-test test --ci

schema: setup
	python -m rnasift.modes.schema > nextflow_schema.json

containers:
	scripts/build_images.sh

sif:
	scripts/build_sif.sh .tools/images

.venv/installed: pyproject.toml requirements/constraints.txt
	test -x .venv/bin/pip || $(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --constraint requirements/constraints.txt --editable '.[dev]'
	touch $@

.venv/bin/nextflow: scripts/nextflow scripts/nextflow.pom.xml
	scripts/require.sh mvn:maven
	mvn --quiet --batch-mode --file scripts/nextflow.pom.xml dependency:copy-dependencies \
		-DincludeScope=runtime "-DoutputDirectory=$(CURDIR)/.tools/jars"
	mkdir -p .tools/bin
	cp scripts/nextflow .tools/bin/nextflow
	ln -sf ../../.tools/bin/nextflow $@
