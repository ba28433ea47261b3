# Make the `ragcheck` job a required check. Do not filter this workflow by `paths`, and give the job
# no `if`: a skipped job counts as a pass. The action's own `paths` input is the safe way.
#
# A fork's pull request gets no secrets. If the gate needs them, read the change, push that
# very commit to a branch of this repository, and open a pull request from there.
name: ragcheck
on:
  pull_request:
  merge_group:
permissions: {}
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true
jobs:
  ragcheck:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # for the comment
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install your pipeline's dependencies here, or start its server.
      - uses: OWNER/ragcheck@0000000000000000000000000000000000000000
        with:
          config: ragcheck.yaml
        # env:
        #   OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
