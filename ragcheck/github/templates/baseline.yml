# Records a baseline on a branch, so that nobody needs keys on a laptop. GitHub starts no workflow
# for the commit that this pushes: push once more, or close and reopen the pull request.
name: ragcheck baseline
on:
  workflow_dispatch:
    inputs:
      reason:
        description: Why the baseline moves. The pull request's comment shows it.
        required: true
permissions: {}
jobs:
  baseline:
    if: github.ref_type == 'branch' && github.ref_name != github.event.repository.default_branch
    runs-on: ubuntu-latest
    permissions:
      contents: write # to push the baseline
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install your pipeline's dependencies here, or start its server.
      - id: ragcheck
        uses: OWNER/ragcheck@0000000000000000000000000000000000000000
        with:
          config: ragcheck.yaml
          record-baseline: ${{ inputs.reason }}
      - name: Push the baseline
        env:
          BASELINE: ${{ steps.ragcheck.outputs.baseline }}
          REASON: ${{ inputs.reason }}
          GH_TOKEN: ${{ github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git add -- "$BASELINE"
          git commit -m "Record the ragcheck baseline" -m "$REASON"
          gh auth setup-git
          git push origin "HEAD:$GITHUB_REF"
