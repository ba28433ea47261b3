name: ragcheck
description: Stop a RAG system from getting worse. Scores golden cases, gates the change, and comments.
branding:
  icon: check-circle
  color: green

inputs:
  config:
    description: The config file.
    default: ragcheck.yaml
  github-token:
    description: For the base commit, the comment, the issue and the history. The pipeline never gets it.
    default: ${{ github.token }}
  paths:
    description: >-
      Globs, one a line. A pull request that touches none of them, nor ragcheck's own files,
      passes at once as not affected.
  comment:
    description: Keep one comment on the pull request.
    default: "true"
  issue:
    description: Keep one issue open while scheduled runs do not pass.
    default: "true"
  history-branch:
    description: A data branch, such as ragcheck-history, that records default-branch and scheduled runs.
  publish-passages:
    description: Show passages and quotes, and cache the judge's replies, even in a public repository.
    default: "false"
  shard:
    description: I/N. Run that part of the cases and upload its trials, for `merge` to decide on.
  merge:
    description: The folder that holds the shards' files. Decide on them, in place of a run.
  record-baseline:
    description: A reason. Record the baseline with it, in place of a run.
  upload:
    description: Upload the report as an artifact.
    default: "true"
  timeout-minutes:
    description: How long the run may take.
    default: "120"

outputs:
  verdict:
    description: pass, fail or error. With the matching input, also not-affected, sharded or recorded.
    value: ${{ steps.finish.outputs.verdict || 'error' }}
  report:
    description: The report folder.
    value: ${{ steps.finish.outputs.report }}
  baseline:
    description: The baseline file.
    value: ${{ steps.plan.outputs.baseline }}
  pass_rate:
    description: The share of cases that passed.
    value: ${{ steps.finish.outputs.pass_rate }}
  metrics:
    description: Every mean as a JSON object, with those of checks and rubrics.
    value: ${{ steps.finish.outputs.metrics }}
  faithfulness:
    description: Its mean.
    value: ${{ steps.finish.outputs.faithfulness }}
  answer_relevancy:
    description: Its mean.
    value: ${{ steps.finish.outputs.answer_relevancy }}
  context_precision:
    description: Its mean.
    value: ${{ steps.finish.outputs.context_precision }}
  context_recall:
    description: Its mean.
    value: ${{ steps.finish.outputs.context_recall }}
  answer_correctness:
    description: Its mean.
    value: ${{ steps.finish.outputs.answer_correctness }}
  answer_rate:
    description: Its mean.
    value: ${{ steps.finish.outputs.answer_rate }}
  refusal_rate:
    description: Its mean.
    value: ${{ steps.finish.outputs.refusal_rate }}
  source_recall:
    description: Its mean.
    value: ${{ steps.finish.outputs.source_recall }}
  source_mrr:
    description: Its mean.
    value: ${{ steps.finish.outputs.source_mrr }}

runs:
  using: composite
  steps:
    - name: Install ragcheck
      id: install
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh"

    - name: Find the base, and plan the run
      id: plan
      shell: bash
      env:
        RAGCHECK_PYTHON: ${{ steps.install.outputs.python }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        RAGCHECK_INPUT_CONFIG: ${{ inputs.config }}
        RAGCHECK_INPUT_PATHS: ${{ inputs.paths }}
        RAGCHECK_INPUT_COMMENT: ${{ inputs.comment }}
        RAGCHECK_INPUT_ISSUE: ${{ inputs.issue }}
        RAGCHECK_INPUT_HISTORY_BRANCH: ${{ inputs.history-branch }}
        RAGCHECK_INPUT_PUBLISH_PASSAGES: ${{ inputs.publish-passages }}
        RAGCHECK_INPUT_SHARD: ${{ inputs.shard }}
        RAGCHECK_INPUT_MERGE: ${{ inputs.merge }}
        RAGCHECK_INPUT_RECORD_BASELINE: ${{ inputs.record-baseline }}
        RAGCHECK_INPUT_UPLOAD: ${{ inputs.upload }}
        RAGCHECK_INPUT_TIMEOUT_MINUTES: ${{ inputs.timeout-minutes }}
      run: '"$RAGCHECK_PYTHON" -I -m ragcheck action plan'

    - name: Install what an LLM judge needs
      if: steps.plan.outputs.heavy == 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install.sh" all

    - name: Restore the local judge's models
      id: models
      if: steps.plan.outputs.models != ''
      continue-on-error: true
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.models }}
        key: ${{ steps.plan.outputs.models-key }}
        restore-keys: ${{ steps.plan.outputs.models-key }}

    - name: Restore the judge's replies
      if: steps.plan.outputs.replies != ''
      continue-on-error: true
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.replies }}
        key: ${{ steps.plan.outputs.replies-key }}
        restore-keys: ${{ steps.plan.outputs.replies-key }}

    # This step runs the user's code, so it has no token. It passes whatever the verdict.
    - name: Evaluate
      id: evaluate
      if: steps.plan.outputs.evaluate == 'true'
      shell: bash
      env:
        RAGCHECK_PYTHON: ${{ steps.install.outputs.python }}
        RAGCHECK_PLAN: ${{ steps.plan.outputs.plan }}
      run: exec "$RAGCHECK_PYTHON" -I -m ragcheck action evaluate --plan "$RAGCHECK_PLAN"

    - name: Publish
      id: finish
      if: ${{ !cancelled() && steps.plan.outputs.plan != '' }}
      continue-on-error: true
      shell: bash
      env:
        RAGCHECK_PYTHON: ${{ steps.install.outputs.python }}
        RAGCHECK_PLAN: ${{ steps.plan.outputs.plan }}
        ENDING: ${{ steps.evaluate.outputs.ending }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
      run: '"$RAGCHECK_PYTHON" -I -m ragcheck action finish --plan "$RAGCHECK_PLAN" --ending "$ENDING"'

    - name: Upload the report
      if: ${{ !cancelled() && steps.plan.outputs.artifact != '' && steps.finish.outputs.report != '' }}
      continue-on-error: true
      uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
      with:
        name: ${{ steps.plan.outputs.artifact }}
        path: ${{ steps.finish.outputs.report }}
        overwrite: true

    - name: Save the local judge's models
      if: >-
        steps.plan.outputs.models != '' && steps.evaluate.outputs.models != '' &&
        !endsWith(steps.models.outputs.cache-matched-key, steps.evaluate.outputs.models)
      continue-on-error: true
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.models }}
        key: ${{ steps.plan.outputs.models-key }}${{ steps.evaluate.outputs.models }}

    - name: Save the judge's replies
      if: steps.plan.outputs.replies != '' && steps.evaluate.outputs.replies == 'true'
      continue-on-error: true
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.plan.outputs.replies }}
        key: ${{ steps.plan.outputs.replies-key }}${{ github.run_id }}-${{ github.run_attempt }}

    - name: Pass or fail
      if: ${{ !cancelled() }}
      shell: bash
      env:
        VERDICT: ${{ steps.finish.outputs.verdict }}
      run: |
        case "$VERDICT" in
          pass | not-affected | sharded | recorded) exit 0 ;;
          fail) exit 1 ;;
          *) exit 2 ;;
        esac
