name: rnasift-f49444f72a89
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
      - -r ../../../requirements/train.txt
