import pytest

from ragcheck.config.load import load_config
from ragcheck.errors import RagcheckError

SECRET = "sk-live-0123456789abcdef"


def load(project, text):
    return load_config(project.write("ragcheck.yaml", f"dataset: cases.yaml\n{text}\n"))


def error_of(project, text):
    with pytest.raises(RagcheckError) as caught:
        load(project, text)
    return str(caught.value).replace(f"{project.folder}/ragcheck.yaml", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("treshold: {}", ":2: unknown key `treshold`. Did you mean `thresholds`?"),
        ("judge:\n  modle: x", ":3: unknown key `judge.modle`. Did you mean `model`?"),
        (
            "pipeline:\n  http:\n    url: x\n    header: {}",
            ":5: unknown key `pipeline.http.header`. Did you mean `headers`?",
        ),
        (
            "checks:\n  json:\n    requierd:",
            ":4: unknown key `checks.json.requierd`. Did you mean `required`?",
        ),
        ("refusal: {zzz: 1}", ":2: unknown key `refusal.zzz`. Valid here: phrases, field, value."),
        ("metrics: [faithfullness]", ":2: `metrics` cannot be `faithfullness`. Did you mean `faithfulness`?"),
        ("judge: {engine: raggas}", "Did you mean `ragas`?"),
        ("pipeline:\n  http: {headers: {}}", ":3: `pipeline.http.url` is missing."),
        ("pipeline: {timeout: 3}", ":2: `pipeline`: give exactly one of"),
        ("checks:\n  json:", ":3: `checks.json` is empty."),
        ("judge: gpt-4o", ":2: `judge` should hold `key: value` pairs."),
        ("max_errors: -1", ":2: `max_errors` should be greater than or equal to 0."),
        ("checks: {regex: '('}", ":2: `checks.regex`: not a regular expression"),
        ("categories: {happy: 85}", ":2: `categories.happy` should be less than or equal to 1."),
        ("thresholds:\n  faithfulness: 85", ":3: `thresholds.faithfulness` runs from 0 to 1"),
        ("thresholds: {checks.json: 8}", "runs from 0 to 1"),
        ("thresholds: {faithfulness: false}", "should be a number, or `null`"),
        ("thresholds: {answer_relevance: 0.8}", "Did you mean `answer_relevancy`?"),
        ("thresholds: {checks.jsn: 0.8}", "Did you mean `checks.json`?"),
        ("metrics: []\n\nmetrics: []", "`metrics` appears twice, on line 2 and on line 4"),
        ("judge:\n\tmodel: x", ":3: not valid YAML"),
        ("---\nmetrics: []", "holds 2 documents"),
    ],
)
def test_an_error_gives_the_line_and_the_nearest_key(project, text, message):
    assert message in error_of(project, text)


def test_all_mistakes_are_listed_at_once(project):
    assert len(error_of(project, "metric: []\njudge: {timeout: soon}").splitlines()) == 2


@pytest.mark.parametrize(
    "text",
    [
        f"judge: {{api_key: {SECRET}}}",
        f"judge: {{api_key_env: {SECRET}}}",
        f"judge: {{api_key_env: gsk_{'a1' * 20}}}",
        f"pipeline: {{http: {{url: x, headers: Bearer {SECRET}}}}}",
        f"pipeline: {{python: a, http: {{url: {SECRET}}}}}",
        f"judge: key: {SECRET}",
    ],
)
def test_no_error_echoes_a_secret(project, text):
    error = error_of(project, text)
    assert SECRET not in error
    assert "a1a1" not in error


def test_empty_sections_are_absent(project):
    assert load(project, "judge:\npipeline:\nmetrics:\nthresholds:\nchecks:\n  contains:") == load(
        project, ""
    )


def test_values_get_the_type_that_their_field_needs(project):
    config = load(
        project,
        "judge: {model: 4.10, api_key_env: MY_KEY_2}\n"
        "pipeline: {http: {url: x, headers: {X-Version: 1.10},\n"
        "  body: {k: 3, p: 0.50, lang: no, stream: false}}}\n"
        "refusal: {phrases: [no, 404], field: ok, value: false}\n"
        "checks: {contains: 1.10, citations: yes, json: true}\n"
        "thresholds: {faithfulness: 0.80, context_recall: null, brevity: 7, checks: 0.9}\n"
        "categories: {Out of scope: 1, 007: .5}",
    )
    assert (config.judge.model, config.pipeline.http.headers) == ("4.10", {"X-Version": "1.10"})
    assert config.pipeline.http.body == {"k": 3, "p": 0.5, "lang": "no", "stream": False}
    assert (config.refusal.phrases, config.refusal.value) == (("no", "404"), False)
    assert (config.checks.contains, config.checks.citations) == (("1.10",), True)
    assert config.thresholds == {"faithfulness": 0.8, "context_recall": None, "brevity": 7, "checks": 0.9}
    assert config.categories == {"out_of_scope": 1, "007": 0.5}


def test_a_missing_config_points_to_init(project):
    assert "ragcheck init" in project.ragcheck("validate", expect=2).stderr
