"""Default file names. Apart from the models, so that `--help` does not load pydantic."""

DEFAULT_CONFIG = "ragcheck.yaml"
CACHE_FOLDER = ".ragcheck"
REPORT_FOLDER = "ragcheck-report"
LABELS_SUFFIX = ".labels.jsonl"
REVIEW_SUFFIX = ".review.json"
