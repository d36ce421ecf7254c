name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        targets: [lint test, reproduce verify, check-installs, check-lowest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements.lock
      - uses: actions/cache@v4
        with:
          path: ~/.cache/flexdoc
          key: collections-${{ matrix.targets }}-${{ hashFiles('datasets/catalogue.yaml') }}
      - run: sudo apt-get update && sudo apt-get install -y --no-install-recommends weka
      - run: make ${{ matrix.targets }}
