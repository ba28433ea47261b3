import pytest

from tests.support.fake_judge import FakeJudge
from tests.support.shop import Shop


@pytest.fixture
def shop(project):
    with FakeJudge() as judge:
        yield Shop(project, judge)
