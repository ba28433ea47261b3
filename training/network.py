"""DeBERTa-v3 in torch, frozen but for low-rank changes to its upper layers and two small classifiers.

It mirrors `ragcheck.judges.local.graph`, in bfloat16 and with only the distances that a batch needs.
"""

from functools import cache

import torch
from torch import Tensor, nn
from torch.nn import functional

from ragcheck.judges.local.graph import Weights, distance_rows

LAYERS, HEADS, WIDTH, EPSILON = 12, 12, 768, 1e-7
FIRST_ADAPTED = 4
RANK = 4
PROJECTIONS = tuple(f"attention.self.{part}_proj" for part in ("query", "key", "value"))
MATRICES = (*PROJECTIONS, "attention.output.dense", "intermediate.dense", "output.dense")


class Network:
    def __init__(self, weights: Weights) -> None:
        self.frozen = cache(lambda name: torch.from_numpy(weights(name)).bfloat16())
        self.trained: dict[str, Tensor] = {}
        for name in (
            f"encoder.layer.{n}.{matrix}.weight" for n in range(FIRST_ADAPTED, LAYERS) for matrix in MATRICES
        ):
            rows, columns = self.frozen(name).shape
            self.trained[f"{name}.up"] = torch.zeros(rows, RANK)
            self.trained[f"{name}.down"] = torch.randn(RANK, columns) / columns**0.5
        # Entailment, neutral and contradiction become ok, no_source, contradicted and a faint overstated.
        for part in ("weight", "bias"):
            self.trained[f"classifier.{part}"] = torch.from_numpy(weights(f"classifier.{part}"))[
                [0, 1, -1, 1]
            ]
        self.trained["classifier.bias"][-1] -= 1
        self.trained["tokens.weight"] = torch.zeros(WIDTH)
        self.trained["tokens.bias"] = torch.full((1,), -2.0)
        self.trained = {name: nn.Parameter(tensor) for name, tensor in self.trained.items()}

    def __call__(self, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of each text's label, and of each token's being wrong. Token 0 pads."""
        length = tokens.shape[1]
        mask = torch.where(tokens > 0, 0.0, -1e4)[:, None, None].bfloat16()
        distances = self._normalised(self.frozen("encoder.rel_embeddings.weight"), "encoder.LayerNorm")
        distances = distances[distance_rows(torch.arange(-length, length + 1).numpy(), len(distances) // 2)][
            None
        ]
        states = self._normalised(
            self.frozen("embeddings.word_embeddings.weight")[tokens], "embeddings.LayerNorm"
        )
        for number in range(LAYERS):
            states = self._layer(states, distances, mask, f"encoder.layer.{number}")
        pooled = functional.gelu(self._dense(states[:, 0], "pooler.dense")).float()
        labels = functional.linear(pooled, self.trained["classifier.weight"], self.trained["classifier.bias"])
        return labels, states.float() @ self.trained["tokens.weight"] + self.trained["tokens.bias"]

    def _layer(self, states: Tensor, distances: Tensor, mask: Tensor, name: str) -> Tensor:
        query, key, value = (self._heads(states, f"{name}.{part}") for part in PROJECTIONS)
        as_query, as_key = (self._heads(distances, f"{name}.{part}") for part in PROJECTIONS[:2])
        scores = query @ key.mT + _shifted(query, as_key.flip(2)) + _shifted(key, as_query).mT
        mixed = (scores / (3 * WIDTH / HEADS) ** 0.5 + mask).softmax(-1) @ value
        attended = self._dense(mixed.transpose(1, 2).flatten(2), f"{name}.attention.output.dense")
        states = self._normalised(attended + states, f"{name}.attention.output.LayerNorm")
        widened = functional.gelu(self._dense(states, f"{name}.intermediate.dense"))
        return self._normalised(
            self._dense(widened, f"{name}.output.dense") + states, f"{name}.output.LayerNorm"
        )

    def _heads(self, states: Tensor, name: str) -> Tensor:
        return self._dense(states, name).unflatten(-1, (HEADS, -1)).transpose(1, 2)

    def _dense(self, states: Tensor, name: str) -> Tensor:
        result = functional.linear(states, self.frozen(f"{name}.weight"), self.frozen(f"{name}.bias"))
        if f"{name}.weight.up" not in self.trained:
            return result
        down, up = (self.trained[f"{name}.weight.{part}"].bfloat16() for part in ("down", "up"))
        return result + states @ down.T @ up.T

    def _normalised(self, states: Tensor, name: str) -> Tensor:
        return functional.layer_norm(
            states, (WIDTH,), self.frozen(f"{name}.weight"), self.frozen(f"{name}.bias"), EPSILON
        )


def _shifted(tokens: Tensor, distances: Tensor) -> Tensor:
    """Each token's score for its distance to every other, from its scores for distances -n to n."""
    length = tokens.shape[2]
    flat = torch.einsum("bhtd,hrd->bhtr", tokens, distances[0]).flatten(2)
    return flat[..., length:].unfold(2, length, 2 * length)
