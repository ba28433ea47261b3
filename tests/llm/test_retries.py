import threading
import time
from email.utils import formatdate

import pytest

from ragcheck.errors import RagcheckError
from ragcheck.llm import sender
from ragcheck.llm.faults import Fault, NoReply, retry_after
from tests.support.fake_judge import DROP, error, says


def prompts(count):
    return [str(number) for number in range(count)]


def test_retry_after_is_waited_out(server, ask):
    server.hook = lambda request: error(429, headers={"retry-after-ms": 150}) if request.number < 2 else None
    assert ask() == ["hello"]
    first, second, third = (request.time for request in server.requests)
    assert min(second - first, third - second) >= 0.15


def test_every_way_to_ask_for_a_wait_is_understood():
    assert retry_after({"retry-after": "7"}, "") == 7
    assert 50 < retry_after({"retry-after": formatdate(time.time() + 60, usegmt=True)}, "") <= 60
    assert retry_after({}, '[{"error": {"details": [{"retryDelay": "34s"}]}}]') == 34
    assert retry_after({"retry-after": "soon"}, "") is None


@pytest.mark.parametrize(
    ("fault", "named"),
    [
        (error(429, "Slow down."), "Slow down."),
        (error(503), "503"),
        (DROP, "connection"),
        (says("Hm."), "not JSON"),
    ],
)
def test_a_lasting_fault_ends_as_a_failure_that_names_it(server, ask, fault, named):
    server.hook = lambda request: fault
    [failure] = ask()
    assert isinstance(failure, NoReply)
    assert named in str(failure)
    assert len(server.requests) == Fault.attempts


def test_a_judge_that_is_down_is_not_tried_in_full_for_every_request(server, ask):
    server.hook = lambda request: error(500)
    failures = ask(*prompts(300), concurrency=8)
    assert all(isinstance(failure, NoReply) and "HTTP 500" in str(failure) for failure in failures)
    assert len(server.requests) < 300 * 2


def test_requests_that_always_fail_cost_no_other_even_when_they_fill_every_slot(server, ask, monkeypatch):
    monkeypatch.setattr(sender, "OUTAGE_REQUESTS", 3)
    server.hook = lambda request: error(500) if int(request.text) % 5 == 0 else None
    monkeypatch.setattr(sender, "FIRST_WAIT", 0)
    replies = ask(*prompts(40), concurrency=3)
    assert [n for n, reply in enumerate(replies) if isinstance(reply, NoReply)] == list(range(0, 40, 5))


def test_concurrency_backs_off_to_what_the_server_takes_and_recovers(server, ask):
    refused, crowds = [], []

    def hook(request):
        crowds.append(server.in_flight)
        if request.number < 80 and server.in_flight > 2:
            refused.append(request)
            return error(429)
        return None

    server.hook, server.delay = hook, 0.03
    assert ask(*prompts(100), concurrency=16) == prompts(100)
    assert 0 < len(refused) < 50
    assert 4 < max(crowds[80:]) <= 16


def test_time_in_our_own_queue_does_not_count_toward_the_timeout(server, ask):
    server.delay = 0.1
    assert ask(*prompts(15), concurrency=1, timeout=1) == prompts(15)
    assert server.most_in_flight == 1


def test_a_timeout_names_both_settings(server, ask):
    release = threading.Event()
    server.hook = lambda request: release.wait() and None
    [failure] = ask(timeout=0.05)
    release.set()
    assert "`judge.timeout`" in str(failure)
    assert "`judge.concurrency`" in str(failure)


def test_max_requests_is_never_exceeded_and_what_it_bought_is_kept(server, ask):
    server.delay = 0.05
    with pytest.raises(RagcheckError, match=r"judge\.max_requests"):
        ask(*prompts(10), max_requests=6)
    assert len(server.requests) == 6
    assert ask(*prompts(10), max_requests=4) == prompts(10)


def test_retries_count_toward_max_requests(server, ask):
    server.hook = lambda request: error(500)
    with pytest.raises(RagcheckError, match=r"judge\.max_requests"):
        ask(max_requests=3)
    assert len(server.requests) == 3
