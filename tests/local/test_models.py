"""Getting, building, loading and stopping the models."""

import asyncio
import gc
import os
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.local_cases import assess, task
from ragcheck.errors import RagcheckError
from ragcheck.judges.local import models, store
from ragcheck.judges.local.checkpoints import EMBEDDER, RERANKER
from ragcheck.judges.local.embedder import embed
from ragcheck.judges.local.encoder import Encoder
from ragcheck.judges.local.evidence import PIECE_TOKENS, Reader
from ragcheck.judges.local.judge import LocalJudge
from ragcheck.judges.local.language import is_english
from ragcheck.records.score import Span

pytestmark = pytest.mark.xdist_group("local")

CASE = {"question": "When do you open?", "answer": "We open at nine.", "contexts": ["The shop opens at 9."]}


@pytest.fixture(scope="module")
def loaded():
    return models.Models(None)


@pytest.fixture
def no_hub(project, tmp_path):
    """Nothing was downloaded, and the hub's client refuses every request."""
    project.env |= {"HF_HUB_CACHE": str(tmp_path / "hub"), "HF_HUB_OFFLINE": "1"}
    project.cases([CASE])
    project.config(metrics=["answer_relevancy"])
    return project


def test_the_graphs_give_what_transformers_gives(loaded):
    """The expected figures come from transformers in fp32."""
    question, answer = "When do you open?", "Der Laden öffnet um neun Uhr."
    first, second = embed([question, answer], None)
    assert sum(a * b for a, b in zip(first, second, strict=True)) == pytest.approx(0.453, abs=0.01)
    tokens = loaded[RERANKER].vocabulary.tokens
    assert loaded[RERANKER].run(tokens(question), tokens(answer)).logits == pytest.approx([-1.21], abs=0.1)


def test_built_models_need_no_network(no_hub, loaded):
    loaded[RERANKER]
    assert "Preparing" not in no_hub.ragcheck("run", expect=0).output


def test_first_use_without_a_network_says_what_to_do(no_hub, tmp_path):
    done = no_hub.ragcheck("run", expect=2, env={"RAGCHECK_MODELS": str(tmp_path / "models")})
    assert "Cannot download" in done.output
    assert "judge.models_dir" in done.output


def test_two_processes_build_one_model_from_a_folder(tmp_path):
    (tmp_path / EMBEDDER.name).symlink_to(store.download(EMBEDDER))
    script = (
        "import pathlib, sys; from ragcheck.judges.local.embedder import embed; "
        "print(embed(['Hi'], pathlib.Path(sys.argv[1])))"
    )
    env = os.environ | {"RAGCHECK_MODELS": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"}
    both = [
        subprocess.Popen([sys.executable, "-c", script, tmp_path], env=env, stdout=subprocess.PIPE, text=True)
        for _ in range(2)
    ]
    assert [process.communicate()[0] for process in both] == [f"{embed(['Hi'], None)}\n"] * 2
    assert [path.name for path in (tmp_path / "cache").iterdir() if path.is_dir()] == [
        f"embedder-{EMBEDDER.build_id}"
    ]


def test_a_folder_with_missing_or_other_files_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("RAGCHECK_MODELS", str(tmp_path / "cache"))
    with pytest.raises(RagcheckError, match="not a folder"):
        LocalJudge(tmp_path / "absent")
    with pytest.raises(RagcheckError, match=f"hf download {EMBEDDER.repo}"):
        store.built(EMBEDDER, tmp_path)
    (tmp_path / EMBEDDER.name).mkdir()
    for name in store.FILES:
        (tmp_path / EMBEDDER.name / name).write_text("{}")
    with pytest.raises(RagcheckError, match=f"not revision {EMBEDDER.revision}"):
        store.built(EMBEDDER, tmp_path)


def test_a_damaged_build_is_named(tmp_path):
    (tmp_path / f"embedder-{EMBEDDER.build_id}").mkdir()
    with pytest.raises(RagcheckError, match="Delete that folder"):
        models.Models(tmp_path)[EMBEDDER]


def test_stopping_does_not_wait_for_a_download(monkeypatch):
    started, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(models, "built", lambda *_: (started.set(), finish.wait()))
    stalled = models.Models(None)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(lambda: stalled[EMBEDDER])
        started.wait()
        stalled.stop()
        assert isinstance(waiting.exception(timeout=30), CancelledError)
    finish.set()


def test_making_the_judge_loads_nothing_heavy_and_turns_telemetry_off():
    script = (
        "import os, sys; from ragcheck.judges.local.judge import LocalJudge; LocalJudge(None); "
        "print({'numpy', 'onnxruntime'} & set(sys.modules), os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    env = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    assert subprocess.check_output([sys.executable, "-c", script], env=env, text=True) == "set() 1\n"


def test_the_estimate_is_free():
    assert asyncio.run(LocalJudge(None).estimate([])).requests == 0


@given(
    st.lists(st.sampled_from(["tent ", "帐篷", "x", ", ", "\n", "12", "é"]), min_size=1), st.integers(1, 60)
)
def test_cutting_loses_no_text(loaded, parts, times):
    text = "".join(parts) * times
    pieces = list(Reader(loaded[EMBEDDER]).cut(text, Span(0, len(text))))
    assert "".join("".join(piece.span.of(text) for piece in pieces).split()) == "".join(text.split())
    assert all(len(piece.tokens) <= PIECE_TOKENS for piece in pieces)


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("Angela Merkel", True),
        ("SKU-1234: $40", True),
        ("El Niño causes drought.", True),
        ("Ya, dalam 30 hari", False),
        ("Parken ist kostenlos.", False),
        ("Да", False),
        ("停车免费", False),
    ],
)
def test_names_and_figures_stay_with_the_english_model(text, english):
    assert is_english(text) == english


def test_a_closed_judge_lets_go_of_its_models():
    def loaded():
        return sum(type(thing) is Encoder for thing in gc.get_objects())

    gc.collect()
    before = loaded()
    assess([task(["answer_relevancy"], "Can I return a tent?", "Yes, within 30 days.")])
    assert loaded() == before
