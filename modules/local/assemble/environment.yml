name: rnasift-c6583a2703dc
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r ../../../requirements/score.txt
