"""Trains the adapter of one entailment model: `python -m training.adapt DATA english|multilingual`."""

import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from ragcheck.judges.local.checkpoints import EMBEDDER, ENGLISH, FITTED, MULTILINGUAL, Checkpoint
from ragcheck.judges.local.convert import read_weights
from ragcheck.judges.local.encoder import Vocabulary
from ragcheck.judges.local.evidence import Reader
from ragcheck.judges.local.models import Models
from ragcheck.judges.local.store import download
from ragcheck.judges.local.support import LABELS
from training.examples import Example, examples
from training.network import Network

EPOCHS = 2
BATCH = 8
RATE = 1.5e-3
UNMARKED = -1.0


class Item(NamedTuple):
    tokens: Tensor
    label: int
    wrong: Tensor
    """For each token: 1 if it is wrong, 0 if it is right, `UNMARKED` if that is not known."""


def item(example: Example, vocabulary: Vocabulary) -> Item:
    claim, pair = example
    premise, hypothesis = pair.tokens(vocabulary)
    tokens = torch.tensor(vocabulary.joined(premise, hypothesis))
    wrong = torch.full(tokens.shape, UNMARKED)
    own = wrong[-1 - len(hypothesis) : -1]
    located = [(pair.hypothesis.rfind(part), len(part)) for part in claim.changed if part in pair.hypothesis]
    if located or claim.label == "ok":
        own[:] = 0
    for start, size in located:
        first, last = (
            len(vocabulary.tokens(pair.hypothesis[:end].rstrip())) for end in (start, start + size)
        )
        own[first if start else 0 : last] = 1
    return Item(tokens, LABELS.index(claim.label), wrong)


def batches(items: Sequence[Item], rng: random.Random) -> list[Sequence[Item]]:
    by_length = sorted(items, key=lambda item: len(item.tokens) + 12 * rng.random())
    groups = [by_length[start : start + BATCH] for start in range(0, len(items), BATCH)]
    return rng.sample(groups, len(groups))


def loss_of(network: Network, batch: Sequence[Item]) -> Tensor:
    """Whether a claim is supported, the kind of its fault, and the words at fault."""
    logits, token_logits = network(pad_sequence([item.tokens for item in batch], batch_first=True))
    labels = torch.tensor([item.label for item in batch])
    wrong = pad_sequence([item.wrong for item in batch], batch_first=True, padding_value=UNMARKED)
    supported = logits[:, 0] - logits[:, 1:].logsumexp(1)
    verdict = functional.binary_cross_entropy_with_logits(supported, torch.where(labels == 0, 0.98, 0.02))
    kind = functional.cross_entropy(logits[:, 1:], labels - 1, ignore_index=-1, reduction="sum") / len(batch)
    known = wrong != UNMARKED
    words = functional.binary_cross_entropy_with_logits(
        token_logits[known], wrong[known], reduction="sum", pos_weight=torch.tensor(2.0)
    )
    return verdict + 0.3 * kind + words / (25 * len(batch))


def train(network: Network, items: Sequence[Item]) -> Iterator[float]:
    """Yields the loss of each step."""
    rng = random.Random(0)
    steps = [batch for _ in range(EPOCHS) for batch in batches(items, rng)]
    classifier = [tensor for name, tensor in network.trained.items() if name.startswith("classifier")]
    others = [tensor for name, tensor in network.trained.items() if not name.startswith("classifier")]
    optimiser = torch.optim.AdamW(
        [{"params": others}, {"params": classifier, "lr": RATE / 5}], RATE, fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, 1 - step / len(steps))
    )
    for batch in steps:
        optimiser.zero_grad()
        loss = loss_of(network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.trained.values(), 1.0)
        optimiser.step()
        schedule.step()
        yield loss.item()


def chosen_for(checkpoint: Checkpoint, found: Iterable[Example]) -> Iterator[Example]:
    """What the multilingual model learns in English carries over, so it gets a share of that too."""
    rng = random.Random(0)
    for example in found:
        share = 0.7 if example.claim.source == "written" else 0.25
        if (
            example.pair.english
            if checkpoint == ENGLISH
            else not example.pair.english or rng.random() < share
        ):
            yield example


def main(data: Path, role: str) -> None:
    torch.manual_seed(0)
    checkpoint = {ENGLISH.role: ENGLISH, MULTILINGUAL.role: MULTILINGUAL}[role]
    source, reader = download(checkpoint), Reader(Models(None)[EMBEDDER])
    network, vocabulary = Network(read_weights(source, None)), Vocabulary(source)
    items = [item(example, vocabulary) for example in chosen_for(checkpoint, examples(reader, data, "train"))]
    for step, loss in enumerate(train(network, items)):
        print(f"step {step}: loss {loss:.3f}")
    adapter = {name: tensor.half() for name, tensor in network.trained.items()}
    save_file(adapter, FITTED / f"{role}.safetensors")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
