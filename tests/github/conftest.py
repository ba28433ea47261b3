import pytest

from tests.github.runner import Runner
from tests.support.fake_github import FakeGitHub
from tests.support.project import Project


@pytest.fixture
def github():
    with FakeGitHub() as fake:
        yield fake


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project").mkdir()
    return Project(tmp_path / "project")


@pytest.fixture
def runner(tmp_path, project, github, monkeypatch):
    return Runner(tmp_path, project, github, monkeypatch)
