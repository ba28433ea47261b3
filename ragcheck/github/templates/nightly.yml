# Judges afresh, to see drift. A failure opens one issue, and recovery closes it.
name: ragcheck nightly
on:
  schedule:
    - cron: "17 3 * * *"
permissions: {}
jobs:
  nightly:
    runs-on: ubuntu-latest
    permissions:
      contents: write # for the history branch
      issues: write # for the issue
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install your pipeline's dependencies here, or start its server.
      - uses: OWNER/ragcheck@0000000000000000000000000000000000000000
        with:
          config: ragcheck.yaml
          history-branch: ragcheck-history
