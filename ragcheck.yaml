# The gate for the example in examples/support_desk. With no `judge`, local models do the scoring.
dataset: golden/cases.yaml
baseline: golden/baseline.json
pipeline:
  python: examples.support_desk.app:answer
metrics: [faithfulness, answer_relevancy, context_precision, context_recall, answer_correctness]
checks:
  numbers: true
categories: {happy: 0.85, adversarial: 0.65, out_of_scope: 0.80}
