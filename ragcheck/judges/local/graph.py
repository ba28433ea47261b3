"""Writes a BERT, XLM-RoBERTa or DeBERTa-v3 checkpoint as an ONNX graph with 8-bit weights.

The graph takes `words`, the word vectors of texts of one length, so it needs no padding or mask and the
large vocabulary table stays on disk. It gives `states` and, for a classifier, `logits`.
"""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from ragcheck.judges.local.checkpoints import MAX_TOKENS

Weights = Callable[[str], NDArray[np.float32]]

BLOCK = 128
"""Weights and activations share one scale per block. One scale per tensor changes a fifth of the labels."""
CLASSIFIERS = {
    "deberta-v2": ("pooler.dense", "Gelu", "classifier"),
    "xlm-roberta": ("classifier.dense", "Tanh", "classifier.out_proj"),
}


def build_graph(config: Mapping[str, Any], weights: Weights) -> onnx.ModelProto:
    graph = _Graph(config, weights)
    states = graph.embeddings()
    for number in range(config["num_hidden_layers"]):
        states = graph.layer(states, f"encoder.layer.{number}")
    outputs = {"states": states}
    if config["model_type"] in CLASSIFIERS:
        pooler, activation, classifier = CLASSIFIERS[config["model_type"]]
        first = graph.op("Gather", states, np.array(0), axis=1)
        outputs["logits"] = graph.exact(graph.op(activation, graph.exact(first, pooler)), classifier)
    return graph.model(outputs)


class _Graph:
    def __init__(self, config: Mapping[str, Any], weights: Weights) -> None:
        self.config = config
        self.weights = weights
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
        self.heads: int = config["num_attention_heads"]
        self.relative: bool = config.get("relative_attention", False)
        self.length = self.op("Shape", "words", start=1, end=2)

    def op(self, kind: str, *inputs: str | NDArray[Any] | list[int], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        output = f"node{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, value: NDArray[Any] | list[int]) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def model(self, outputs: Mapping[str, str]) -> onnx.ModelProto:
        self.nodes += [helper.make_node("Identity", [node], [name]) for name, node in outputs.items()]
        shape = ["texts", "tokens", self.config["hidden_size"]]
        graph = helper.make_graph(
            self.nodes,
            "encoder",
            [helper.make_tensor_value_info("words", onnx.TensorProto.FLOAT, shape)],
            [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def embeddings(self) -> str:
        states = "words"
        if not self.relative:
            positions = self.weights("embeddings.position_embeddings.weight")[-MAX_TOKENS:]
            positions = positions + self.weights("embeddings.token_type_embeddings.weight")[0]
            states = self.op("Add", states, self.op("Slice", positions, [0], self.length))
        return self.normalised(states, "embeddings.LayerNorm")

    def layer(self, states: str, name: str) -> str:
        attended = self.dense(
            self.attention(states, f"{name}.attention.self"), f"{name}.attention.output.dense"
        )
        states = self.normalised(self.op("Add", attended, states), f"{name}.attention.output.LayerNorm")
        widened = self.op("Gelu", self.dense(states, f"{name}.intermediate.dense"))
        narrowed = self.dense(widened, f"{name}.output.dense")
        return self.normalised(self.op("Add", narrowed, states), f"{name}.output.LayerNorm")

    def attention(self, states: str, name: str) -> str:
        names = [f"{name}.{part}{'_proj' if self.relative else ''}" for part in ("query", "key", "value")]
        split = (self.op("Reshape", self.dense(states, part), [0, 0, self.heads, -1]) for part in names)
        query, key, value = (self.op("Transpose", part, perm=[0, 2, 1, 3]) for part in split)
        terms = [self.similarity(query, key)]
        if self.relative:
            from_keys = self.by_distance(key, names[0], sign=1)
            terms += [
                self.by_distance(query, names[1], sign=-1),
                self.op("Transpose", from_keys, perm=[0, 1, 3, 2]),
            ]
        mixed = self.op("MatMul", self.op("Softmax", self.op("Sum", *terms)), value)
        return self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), [0, 0, -1])

    def similarity(self, left: str, right: str) -> str:
        scale = (self.config["hidden_size"] / self.heads * (3 if self.relative else 1)) ** -0.5
        return self.op("FusedMatMul", left, right, transB=1, alpha=scale, domain="com.microsoft")

    def by_distance(self, tokens: str, projection: str, sign: int) -> str:
        """DeBERTa's attention between each token and its distance to every other token."""
        table = self.weights("encoder.rel_embeddings.weight")
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(table.var(1, keepdims=True) + self.epsilon)
        table = table * self.weights("encoder.LayerNorm.weight") + self.weights("encoder.LayerNorm.bias")
        table = table @ self.weights(f"{projection}.weight").T + self.weights(f"{projection}.bias")
        table = table.reshape(len(table), self.heads, -1).transpose(1, 0, 2)
        buckets = distance_rows(
            sign * np.arange(1 - MAX_TOKENS, MAX_TOKENS + 1), self.config["position_buckets"]
        )
        ends = self.op("Sub", [MAX_TOKENS], self.length), self.op("Add", [MAX_TOKENS], self.length)
        scores = self.similarity(tokens, self.op("Gather", table, self.op("Slice", buckets, *ends), axis=1))
        # Reading n rows of 2n distances as rows of 2n - 1 shifts row i by i, for less than a gather costs.
        flat = self.op("Reshape", scores, [0, 0, -1])
        flat = self.op("Slice", flat, self.op("Sub", self.length, [1]), [-1], [2])
        shifted = self.op("Reshape", flat, self.op("Concat", [0, 0], self.length, [-1], axis=0))
        return self.op("Slice", shifted, [0], self.length, [3])

    def dense(self, states: str, name: str) -> str:
        matrix = self.weights(f"{name}.weight")
        rows, columns = matrix.shape
        blocks = matrix.reshape(rows, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2, keepdims=True), 1e-12) / np.float32(127)
        levels = (np.round(blocks / scales) + 128).astype(np.uint8)
        product = self.op(
            "MatMulNBits",
            *(states, levels, scales.reshape(rows, -1)),
            K=columns,
            N=rows,
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,
            domain="com.microsoft",
        )
        return self.op("Add", product, self.weights(f"{name}.bias"))

    def exact(self, states: str, name: str) -> str:
        return self.op("Gemm", states, self.weights(f"{name}.weight"), self.weights(f"{name}.bias"), transB=1)

    def normalised(self, states: str, name: str) -> str:
        scale, shift = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.op("LayerNormalization", states, scale, shift, epsilon=self.epsilon)

    @property
    def epsilon(self) -> float:
        return float(self.config["layer_norm_eps"])


def distance_rows(distances: NDArray[np.int64], count: int) -> NDArray[np.int64]:
    """Rows of DeBERTa's table of distances: one for each near distance, then on a log scale."""
    near = count // 2
    size = np.abs(distances)
    far = np.ceil(np.log(np.maximum(size, near) / near) / np.log((MAX_TOKENS - 1) / near) * (near - 1)) + near
    rows = np.where(size <= near, size, far) * np.sign(distances) + count
    return np.asarray(rows.clip(0, 2 * count - 1), dtype=np.int64)
