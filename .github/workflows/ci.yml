name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  pytest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: make test lint

  nf-test:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        nextflow: ["25.04.4", latest-stable]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: nf-core/setup-nextflow@v2
        with:
          version: ${{ matrix.nextflow }}
      - uses: nf-core/setup-nf-test@v1
        with:
          version: "0.9.5"
      - run: make nf-test

  images:
    needs: [pytest, nf-test]
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      packages: write
    env:
      ENGINE: docker
    steps:
      - uses: actions/checkout@v4
      - uses: nf-core/setup-nextflow@v2
      - name: Build the images
        run: |
          export REGISTRY="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}"
          echo "REGISTRY=$REGISTRY" >> "$GITHUB_ENV"
          scripts/build_images.sh > images.txt
      - name: Run the example in them
        run: nextflow run . -profile test,docker --registry "$REGISTRY"
      - name: Publish the images of a release
        if: github.ref_type == 'tag'
        env:
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          xargs -n 1 docker push < images.txt
