# conda env create -f environment.yml, in this folder
name: mdplib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      - -e .
