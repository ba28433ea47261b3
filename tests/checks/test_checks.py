import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.checks.answer import parse_answer, read_prose, refuses_by_field
from ragcheck.checks.run import run_checks
from ragcheck.checks.schema import inline_schema
from ragcheck.config.project import RefusalConfig
from ragcheck.errors import RagcheckError
from ragcheck.records.case import Case
from ragcheck.records.checks import Checks
from ragcheck.records.output import Output, Passage


def check(answer, shared=None, *, field=None, output=None, refused=False, **case):
    text = answer if isinstance(answer, str) else json.dumps(answer)
    results = run_checks(
        Case(id="a", question="What?", **case),
        Output(answer=text, **(output or {})),
        read_prose(text, field),
        Checks.model_validate(shared or {}),
        refused=refused,
    )
    assert all(result.passed == (result.reason is None) for result in results)
    return {result.name: result for result in results}


def reasons(*arguments, **options):
    return {name: result.reason for name, result in check(*arguments, **options).items()}


@pytest.mark.parametrize(
    "answer", ['{"a": 1}', '```json\n{"a": 1}\n```\n', '\ufeff {"a": "```"}', "[]", "[" * 64 + "]" * 64]
)
def test_valid_json(answer):
    assert reasons(answer, {"json": True}) == {"json": None}


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("", "Expecting value"),
        ('Here you go: {"a": 1}', "Expecting value"),
        ('{"a": 1} Thanks!', "Extra data"),
        ('{"a": NaN}', "NaN is not a JSON number"),
        ('{"a": 1e999}', "1e999 is not a JSON number"),
        ('{"a": 1, "a": 2}', 'the key "a" appears twice'),
        pytest.param("[" * 70 + "]" * 70, "nested more than 64", id="deep"),
        pytest.param("[" * 100_000, "nested more than 64", id="very deep"),
    ],
)
def test_invalid_json(answer, cause):
    assert cause in reasons(answer, {"json": True})["json"]


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.text(),
        lambda v: st.lists(v) | st.dictionaries(st.text(), v),
        max_leaves=8,
    )
)
def test_a_fence_changes_nothing(value):
    assert parse_answer(json.dumps(value)) == parse_answer(f"```json\n{json.dumps(value)}\n```") == value


TICKET = {"required": ["team.name"], "enum": {"priority": ["HIGH", "LOW"]}, "length": {"reply": [3, 5]}}
GOOD = {"team": {"name": "x"}, "priority": "LOW", "reply": "abc"}


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, None),
        ({"team": {}}, "`team.name` is missing"),
        ({"team": {"name": None}}, "`team.name` is null"),
        ({"priority": "low"}, '`priority` is "low", not one of ["HIGH", "LOW"]'),
        ({"reply": "abcdef"}, "`reply` has length 6, outside 3 to 5"),
        ({"reply": 1234}, "`reply` is neither text nor a list"),
    ],
)
def test_fields(change, reason):
    assert reasons(GOOD | change, {"json": TICKET}) == {"json": reason}


def test_a_schema_comes_from_a_file_and_its_faults_quote_no_long_text(tmp_path):
    schema = {
        "properties": {"a": {"$ref": "#/$defs/n"}},
        "required": ["b"],
        "$defs": {"n": {"type": "integer"}},
    }
    (tmp_path / "s.json").write_text(json.dumps(schema))
    checks = inline_schema(Checks.model_validate({"json": {"schema": "s.json"}}), tmp_path.joinpath)
    assert reasons({"a": 1, "b": 1}, checks) == {"json": None}
    assert reasons({"a": "passage " * 9}, checks) == {
        "json": "a: the value is not of type 'integer'; the answer: 'b' is a required property"
    }


@pytest.mark.parametrize(
    ("schema", "cause"),
    [
        ({"type": "strng"}, "is not a valid JSON Schema: at \\$.type"),
        ({"pattern": "("}, "is not a 'regex'"),
        ({"properties": {"a": {"$ref": "#/nowhere"}}}, "#/nowhere` is not inside the schema"),
        ({"$ref": "other.json"}, "nothing is fetched"),
    ],
)
def test_a_broken_schema_is_refused(schema, cause):
    with pytest.raises(RagcheckError, match=cause):
        inline_schema(Checks.model_validate({"json": {"schema": schema}}), None)


def test_a_reference_to_a_real_file_is_not_followed(tmp_path):
    (tmp_path / "any.json").write_text("{}")
    with pytest.raises(RagcheckError, match="nothing is fetched"):
        inline_schema(
            Checks.model_validate({"json": {"schema": {"$ref": (tmp_path / "any.json").as_uri()}}}), None
        )


def test_an_endless_schema_fails_the_check():
    assert "without end" in reasons("1", {"json": {"schema": {"$ref": "#"}}})["json"]


@pytest.mark.parametrize(
    ("answer", "expected", "passed", "found"),
    [
        ("Billing.\n", "billing", True, "billing"),
        ('"billing"', "billing", True, "billing"),
        ("not billing", "billing", False, "not billing"),
        ("It is about billing. " * 9, "billing", False, "(other)"),
        ({"team": "billing"}, "billing", True, "billing"),
        ({"Category": "sales", "note": "billing"}, "billing", False, "sales"),
        ({"a": "billing", "b": "sales"}, "billing", False, "(missing)"),
        ({"label": 3}, "3", True, "3"),
        ({"n": 3.0}, {"n": "3"}, True, "3"),
        ({"ok": True}, {"ok": "TRUE"}, True, "TRUE"),
        ({"ok": 1}, {"ok": True}, False, "1"),
        ({"a": {"b": [5], "c": 1}}, {"a.b.0": 5}, True, "5"),
        ({"a": {"b": 5, "c": 1}}, {"a": {"b": 5}}, True, "5"),
        ({"tags": ["x", "y"]}, {"tags": '["x", "y"]'}, True, '["x", "y"]'),
        ({}, {"a": None}, False, "(missing)"),
        ("billing", {"team": "billing"}, False, "(missing)"),
        ({"a": 1, "b": 2}, {"a": 1, "b": 3}, False, None),
    ],
)
def test_expected(answer, expected, passed, found):
    result = check(answer, expected=expected)["expected"]
    assert (result.passed, result.found) == (passed, found)


def test_text_checks_read_the_prose_field():
    shared = {"contains": "30 DAYS", "not_contains": "secret", "regex": r"^It", "length": [1, 20]}
    assert not any(reasons({"reply": "It is **30** days.", "x": "secret"}, shared, field="reply").values())
    assert reasons({"reply": "The Secret is in 90 days."}, shared, field="reply") == {
        "contains": 'lacks "30 DAYS"',
        "not_contains": 'contains "secret"',
        "regex": "no match for `^It`",
        "length": "the answer has length 25, outside 1 to 20",
    }
    assert all(reasons({"other": "It is 30 days."}, shared, field="reply").values())


def test_shared_and_own_checks_give_one_result():
    assert reasons("c", {"contains": ["a", "c"]}, checks={"contains": ["a", "b"]}) == {
        "contains": 'lacks "a"; lacks "b"'
    }


@pytest.mark.parametrize(
    ("answer", "failed"),
    [
        ("It takes 30 days [1].", {}),
        ("It takes 30 days [Returns].", {}),
        ("It takes 30 days [sic].", {"citations": "the answer cites no source"}),
        ("It takes 30 days [1][faq.md].", {"citations": 'cites "faq.md", which was not retrieved'}),
        ("1. It takes 90 days [1].", {"numbers": '"90" is in no passage'}),
        ("Это 30 днeй [1].", {"scripts": '"днeй" mixes Latin and Cyrillic letters'}),
    ],
)
def test_grounding_checks(answer, failed):
    shared = dict.fromkeys(["citations", "numbers", "scripts"], True)
    output = {"contexts": [Passage(text="Within 30 days.", source="returns.md")]}
    assert reasons(answer, shared, output=output) == dict.fromkeys(shared) | failed


def test_a_correct_refusal_is_spared_the_checks_of_an_answer():
    shared = {
        "json": True,
        "citations": True,
        "contains": "x",
        "regex": "x",
        "length": [50, 99],
        "not_contains": "know",
    }
    assert set(check("I don't know.", shared, refused=True, category="out_of_scope")) == {
        "json",
        "not_contains",
    }
    assert set(check("I don't know.", shared, refused=True)) == set(shared)
    assert reasons("No idea.", refused=True, category="out_of_scope", checks={"contains": "desk"})["contains"]


@pytest.mark.parametrize(
    ("seconds", "reason"),
    [
        (2.0, None),
        (2.5, "took 2.500 s, over the limit of 2 s"),
        (None, "no time was measured for this answer"),
    ],
)
def test_latency(seconds, reason):
    assert reasons("a", {"latency": 2}, output={"seconds": seconds}) == {"latency": reason}


FIND, SEND = {"name": "find"}, {"name": "send"}
FIND_7 = {"name": "find", "arguments": {"id": 7, "full": True}}
FIND_8 = {"name": "find", "arguments": {"id": 8}}


@pytest.mark.parametrize(
    ("expected", "made", "rules", "reason"),
    [
        ([FIND, SEND], [SEND, FIND_7], {}, None),
        ([FIND, SEND], [SEND, FIND_7], {"order": True}, "expected the order find, send"),
        ([FIND, SEND], [SEND, FIND, SEND], {"order": True, "extra": "allow"}, None),
        ([FIND, FIND], [FIND], {}, "a call of `find` is missing"),
        ([FIND], [FIND, SEND], {}, "unexpected call of `send`"),
        ([], [SEND], {"extra": "allow"}, "unexpected call of `send`"),
        ([], [], {}, None),
        ([{"name": "find", "arguments": {"id": "7"}}], [FIND_7], {}, None),
        ([FIND, FIND_8], [FIND_8, FIND_7], {}, None),
        (
            [FIND_8],
            [{"name": "find", "arguments": "{id"}],
            {},
            '`find` was called with "{id", expected {"id": 8}',
        ),
        ([FIND_8], [FIND_7], {"arguments": False}, None),
    ],
)
def test_tools(expected, made, rules, reason):
    assert reasons("", {"tools": rules}, expected_tools=expected, output={"tool_calls": made}) == {
        "tools": reason
    }


def test_a_field_can_mark_a_refusal():
    refusal = RefusalConfig(field="meta.status", value="unknown")
    assert refuses_by_field('{"meta": {"status": "unknown"}}', refusal)
    assert not refuses_by_field('{"meta": {"status": "ok"}}', refusal)
    assert not refuses_by_field("unknown", refusal)
    assert not refuses_by_field('{"refused": 1}', RefusalConfig(field="refused"))


def test_checks_without_a_schema_do_not_load_jsonschema():
    code = "import sys, ragcheck.checks.run; sys.exit('jsonschema' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
