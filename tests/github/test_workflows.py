"""The action's and the workflows' own files."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ragcheck.github import scaffold
from ragcheck.github.inputs import PREFIX, Inputs
from ragcheck.records.metrics import METRICS

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step.get("id"): step for step in ACTION["runs"]["steps"]}


def test_every_input_reaches_python_with_the_same_default():
    """act would hide a missing mapping."""
    inputs = {
        name.replace("-", "_"): spec for name, spec in ACTION["inputs"].items() if name != "github-token"
    }
    assert set(inputs) == set(Inputs.model_fields)
    for name in inputs:
        assert STEPS["plan"]["env"][PREFIX + name.upper()] == f"${{{{ inputs.{name.replace('_', '-')} }}}}"
    defaults = {name: spec["default"] for name, spec in inputs.items() if "default" in spec}
    assert Inputs.model_validate(defaults) == Inputs()


def test_the_step_that_runs_the_pipeline_has_no_token():
    assert "token" not in str(STEPS["evaluate"]).lower()


def test_every_metric_is_an_output_and_the_manual_lists_all_inputs():
    assert set(METRICS) <= set(ACTION["outputs"])
    manual = (ROOT / "docs/action.md").read_text()
    assert [name for name in (*ACTION["inputs"], *ACTION["outputs"]) if f"`{name}`" not in manual] == []


def test_the_pinned_requirements_cover_the_project():
    text = (ROOT / "action/requirements.txt").read_text()
    pins = re.findall(r"^([\w.-]+)==(\S+).* \\\n +--hash=sha256:", text, re.MULTILINE)
    assert len(pins) == len(re.findall(r"^\S", text, re.MULTILINE))
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        wanted = Requirement(line)
        versions = [version for name, version in pins if name == canonicalize_name(wanted.name)]
        assert versions, f"{line}: run action/pin.sh"
        assert all(version in wanted.specifier for version in versions), f"{line}: run action/pin.sh"


def test_only_llm_judges_and_arrow_datasets_import_what_the_light_install_lacks():
    heavy = "|".join((ROOT / "action/heavy.list").read_text().replace("-", "_").split())
    allowed = ("llm/", "judges/ragas/", "judges/audit/", "golden/arrow.py")
    for path in (ROOT / "ragcheck").rglob("*.py"):
        if re.search(rf"^ *(from|import) ({heavy})\b", path.read_text(), re.MULTILINE):
            assert path.relative_to(ROOT / "ragcheck").as_posix().startswith(allowed)


def test_the_manual_shows_the_files_that_init_writes():
    manual = (ROOT / "docs/workflows.md").read_text()
    for name, text in scaffold.workflow_files("ragcheck.yaml", scaffold.UNKNOWN_ACTION).items():
        assert f"# {name.removesuffix('.example')}\n{text}```" in manual


def test_only_the_check_is_switched_on_and_any_config_path_is_quoted():
    files = scaffold.workflow_files("my app/#1: faq.yaml")
    (live,) = (text for name, text in files.items() if not name.endswith(".example"))
    assert yaml.safe_load(live)["jobs"]["ragcheck"]["steps"][-1]["with"] == {"config": "my app/#1: faq.yaml"}


def test_workflows_use_the_commit_that_ragcheck_was_installed_from(tmp_path, monkeypatch):
    installed = tmp_path / "ragcheck-1.dist-info"
    installed.mkdir()
    source = '{"url": "https://github.com/acme/ragcheck.git", "vcs_info": {"commit_id": "abc"}}'
    (installed / "direct_url.json").write_text(source)
    monkeypatch.setattr(
        scaffold.metadata, "distribution", lambda _: scaffold.metadata.Distribution.at(installed)
    )
    assert (
        "uses: acme/ragcheck@abc\n"
        in scaffold.workflow_files("ragcheck.yaml")[".github/workflows/ragcheck.yml"]
    )


@pytest.mark.parametrize("command", [["actionlint"], ["zizmor", "--offline", "."]])
def test_the_linters_find_nothing(project, command):
    if not shutil.which(command[0]):
        pytest.skip(f"needs {command[0]}")
    shutil.copytree(ROOT / ".github", project.folder / ".github")
    shutil.copy(ROOT / "action.yml", project.folder)
    for name, text in scaffold.workflow_files("faq/ragcheck.yaml").items():
        project.write(name.replace("/ragcheck", "/written").removesuffix(".example"), text)
    project.commit()
    done = subprocess.run(command, cwd=project.folder, env=project.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
