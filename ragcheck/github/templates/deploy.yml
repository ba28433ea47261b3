# Deploys only on an explicit pass. In an emergency, run it by hand with a reason in `override`.
name: ragcheck deploy
on:
  push:
    branches: [main]
  workflow_dispatch:
    inputs:
      override:
        description: Why this must deploy whatever the verdict
permissions: {}
jobs:
  gate:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    outputs:
      verdict: ${{ steps.ragcheck.outputs.verdict }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install your pipeline's dependencies here, or start its server.
      - id: ragcheck
        uses: OWNER/ragcheck@0000000000000000000000000000000000000000
        with:
          config: ragcheck.yaml
  deploy:
    needs: gate
    if: ${{ !cancelled() && (needs.gate.outputs.verdict == 'pass' || inputs.override) }}
    runs-on: ubuntu-latest
    environment: production # can require a reviewer
    steps:
      - run: echo "Replace this step with your deploy."
