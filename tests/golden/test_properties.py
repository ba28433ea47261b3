import json
from contextlib import suppress

import yaml
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.errors import RagcheckError
from ragcheck.files.parse_json import parse_json
from ragcheck.files.parse_yaml import parse_yaml
from ragcheck.files.tree import typed
from ragcheck.golden.flat import as_row
from ragcheck.golden.names import FIELDS
from ragcheck.golden.values import unpacked

texts = st.text(st.sampled_from("ab é\"'\\:,#[]{}|\n\t-*&"), max_size=12)
keys = texts | st.sampled_from([*FIELDS, "role", "content", "text", "name", "vars", "assert", "messages"])
data = st.recursive(
    st.none() | st.booleans() | st.integers(-(10**9), 10**9) | st.floats(-1e9, 1e9) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=8,
)


@given(data, st.sampled_from([None, 2]))
def test_json_reads_as_the_standard_library_wrote_it(value, indent):
    assert typed(list(parse_json(json.dumps(value, indent=indent), "a"))) == [value]


@given(data, st.booleans())
def test_yaml_reads_as_pyyaml_wrote_it(value, flow):
    assert typed(list(parse_yaml(yaml.safe_dump([value], default_flow_style=flow), "a"))) == [[value]]


@given(st.lists(st.dictionaries(texts, data, max_size=3), max_size=4))
def test_each_json_object_knows_its_line(rows):
    text = json.dumps(rows, indent=1)
    starts = [number for number, line in enumerate(text.split("\n"), 1) if line.startswith(" {")]
    assert [row.line for row in next(parse_json(text, "a"))] == starts


@given(st.lists(st.text()))
def test_a_list_in_a_cell_reads_back(passages):
    assert unpacked(repr(passages)) == unpacked(json.dumps(passages)) == passages


@given(
    st.sampled_from(["a.csv", "a.json", "a.yaml"]),
    st.sampled_from(["", "question,answer\n", "- question: "]),
    st.lists(texts),
)
def test_no_text_crashes_a_reader(folder, name, start, parts):
    with suppress(RagcheckError):
        assert all(case.question for case in folder.cases(name, (start + "".join(parts)).encode()))


@given(st.dictionaries(keys, data, max_size=3))
def test_any_row_is_refused_or_reads_back_the_same(folder, row):
    try:
        cases = folder.cases("a.json", json.dumps([{"question": "Q", "answer": "A"} | row]))
    except RagcheckError:
        return
    rows = [as_row(case, defaults=True) for case in cases]
    assert folder.cases("a.json", json.dumps(rows)) == cases
