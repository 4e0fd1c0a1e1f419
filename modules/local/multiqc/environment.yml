name: rnasift-39ece4d9e737
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r ../../../requirements/multiqc.txt
