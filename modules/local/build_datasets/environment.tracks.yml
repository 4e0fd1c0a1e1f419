name: rnasift-39ece4d9e737
channels:
  - conda-forge
  - bioconda
dependencies:
  - python=3.11
  - bioconda::bedtools=2.30.0
  - pip
  - pip:
      - -r ../../../requirements/train.txt
