# ragcheck gates its own example, with the action as this commit has it.
name: ragcheck
on:
  pull_request:
  merge_group:
  push:
    branches: [main]
permissions: {}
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
      - uses: ./ # zizmor: ignore[self-repository] act and actionlint do not read the `$/` form
        with:
          publish-passages: true # the example's documents are in this repository
