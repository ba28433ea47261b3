# For a large suite, in place of ragcheck.yml. The required check is the `ragcheck` job.
name: ragcheck
on:
  pull_request:
  merge_group:
permissions: {}
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true
jobs:
  shard:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    strategy:
      fail-fast: false
      matrix:
        shard: [1/4, 2/4, 3/4, 4/4]
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install your pipeline's dependencies here, or start its server.
      - uses: OWNER/ragcheck@0000000000000000000000000000000000000000
        with:
          config: ragcheck.yaml
          shard: ${{ matrix.shard }}
  ragcheck:
    needs: shard
    if: always() # or a failed shard would skip this job, and that counts as a pass
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write # for the comment
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        continue-on-error: true # the next step names the missing shards
        with:
          pattern: ragcheck.yaml-shard-*
          merge-multiple: true
          path: ${{ runner.temp }}/shards
      # The second look runs here, so install your pipeline's dependencies again.
      - uses: OWNER/ragcheck@0000000000000000000000000000000000000000
        with:
          config: ragcheck.yaml
          merge: ${{ runner.temp }}/shards
