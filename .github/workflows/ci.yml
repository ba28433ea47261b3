name: CI
on:
  pull_request:
  merge_group:
  push:
    branches: [main]
permissions: {}
jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: ${{ matrix.python }}
      - name: Install uv, act and actionlint
        run: |
          python -m pip install --require-hashes --requirement action/requirements-uv.txt
          "$CONDA/bin/conda" create --yes --prefix .tools --override-channels --channel conda-forge act actionlint
      # As root, since the tests of the action run in a network namespace of their own.
      - run: sudo env "PATH=$PATH" .ci/run
