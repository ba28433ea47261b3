"""The manual's examples load, and its links lead somewhere."""

import json
import re
import runpy
from pathlib import Path

import jsonschema
import pytest
import yaml

from ragcheck.cli.main import COMMANDS
from ragcheck.config.load import load_config
from ragcheck.config.project import Config
from ragcheck.golden.load import load_dataset

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
SCHEMA = json.loads((ROOT / "docs/ragcheck.schema.json").read_text(encoding="utf-8"))
BLOCKS = [
    pytest.param(block, id=f"{path.name}-{number}")
    for path, text in PAGES.items()
    for number, block in enumerate(re.findall(r"^```yaml\n(.*?)^```", text, re.MULTILINE | re.DOTALL), 1)
]


@pytest.mark.parametrize("block", BLOCKS)
def test_each_yaml_example_is_valid(block, tmp_path):
    name, data, path = block.split()[1], yaml.safe_load(block), tmp_path / "example.yaml"
    if name == "ragcheck.yaml":
        path.write_text(block + ("" if "dataset" in data else "dataset: cases.yaml\n"), encoding="utf-8")
        load_config(path)
        jsonschema.validate({"dataset": "cases.yaml"} | data, SCHEMA)
    elif name == "golden/cases.yaml":
        path.write_text(block, encoding="utf-8")
        assert load_dataset([path.name], tmp_path, columns={}, has_pipeline=True).cases
    elif isinstance(data, list):
        inputs = yaml.safe_load((ROOT / "action.yml").read_text(encoding="utf-8"))["inputs"]
        assert all(("run" in step or step["with"].keys() <= inputs.keys()) for step in data)
    else:  # the action's tests lint these
        assert name.startswith(".github/workflows/"), "start the block with a comment that names its file"
        assert data["jobs"]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", PAGES[page], flags=re.DOTALL)
    for target, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", PAGES[path], re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_the_published_schema_is_current():
    assert runpy.run_path(str(ROOT / "docs/make_schema.py"))["config_schema"]() == SCHEMA


def test_the_reference_names_every_key_command_and_page():
    for key in Config.model_fields:
        assert f"| `{key}`" in PAGES[ROOT / "docs/configuration.md"]
    for command in set(COMMANDS) - {"action"}:
        assert f"| `{command}" in PAGES[ROOT / "docs/cli.md"]
    for page in ROOT.glob("docs/*.md"):
        assert f"(docs/{page.name})" in PAGES[ROOT / "README.md"]
