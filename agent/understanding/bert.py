"""Turns a BERT's safetensors into an int8 ONNX graph, so that nobody needs PyTorch.

The graph reads one text at a time. It then needs no padding or mask, and a text's vector does not
depend on the texts around it, as it would with activations that are quantised over a whole batch.
"""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

WORDS = "embeddings.word_embeddings.weight"
ROWS_AT_ONCE = 8192


def check(config: Mapping[str, Any]) -> None:
    if config.get("model_type") != "bert" or config.get("hidden_act") != "gelu":
        raise ValueError(f"a model of type {config.get('model_type')} needs to ship its own ONNX file")


def convert(weights: Path, config: Mapping[str, Any], target: Path) -> None:
    graph = _Bert(weights, config)
    states = graph.embed("input_ids")
    for layer in range(config["num_hidden_layers"]):
        states = graph.layer(states, f"encoder.layer.{layer}")
    # onnxruntime maps external data, so processes share the word table and load only the rows they use.
    onnx.save(graph.model(states), target, save_as_external_data=True, location="weights")


def _quantise(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-12) / 127
    return np.rint(rows / scales).astype(np.int8), scales


class _Bert:
    def __init__(self, weights: Path, config: Mapping[str, Any]) -> None:
        self.weights = weights
        self.config = config
        with safe_open(weights, "np") as tensors:
            self.prefix = "" if WORDS in set(tensors.keys()) else "bert."
            self.word_count = tensors.get_slice(self.prefix + WORDS).get_shape()[0]
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def model(self, states: str) -> onnx.ModelProto:
        shape: list[int | str] = [1, "tokens", self.config["hidden_size"]]
        graph = helper.make_graph(
            self.nodes,
            "bert",
            [helper.make_tensor_value_info("input_ids", TensorProto.INT64, shape[:2])],
            [helper.make_tensor_value_info(states, TensorProto.FLOAT, shape)],
            self.constants,
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def embed(self, ids: str) -> str:
        table, scales = self.word_table()
        rows = self.op("Cast", self.op("Gather", table, ids), to=TensorProto.FLOAT)
        words = self.op("Mul", rows, self.op("Gather", scales, ids))
        places = self.weight("embeddings.position_embeddings.weight")
        places = places + self.weight("embeddings.token_type_embeddings.weight")[0]
        used = self.op("Slice", places, np.array([0]), self.op("Shape", ids, start=1))
        return self.add_and_normalise(words, used, "embeddings.LayerNorm")

    def word_table(self) -> tuple[np.ndarray, np.ndarray]:
        edges = [*range(0, self.word_count, ROWS_AT_ONCE), self.word_count]
        parts = [_quantise(self.weight(WORDS, slice(start, end))) for start, end in pairwise(edges)]
        return np.concatenate([rows for rows, _ in parts]), np.concatenate([scales for _, scales in parts])

    def layer(self, states: str, name: str) -> str:
        attended = self.dense(self.attend(states, f"{name}.attention.self"), f"{name}.attention.output.dense")
        states = self.add_and_normalise(states, attended, f"{name}.attention.output.LayerNorm")
        inner = self.op("Gelu", self.dense(states, f"{name}.intermediate.dense"))
        outer = self.dense(inner, f"{name}.output.dense")
        return self.add_and_normalise(states, outer, f"{name}.output.LayerNorm")

    def attend(self, states: str, name: str) -> str:
        parts = [self.dense(states, f"{name}.{part}") for part in ("query", "key", "value")]
        heads = self.config["num_attention_heads"]
        return self.op("MultiHeadAttention", *parts, domain="com.microsoft", num_heads=heads)

    def dense(self, states: str, name: str) -> str:
        rows, scales = _quantise(self.weight(f"{name}.weight"))
        zeros = np.zeros(len(rows), np.int8)
        bias = self.weight(f"{name}.bias")
        return self.op(
            "DynamicQuantizeMatMul", states, rows.T, scales[:, 0], zeros, bias, domain="com.microsoft"
        )

    def add_and_normalise(self, first: str, second: str, name: str) -> str:
        gain, bias = self.weight(f"{name}.weight"), self.weight(f"{name}.bias")
        total = self.op("Add", first, second)
        return self.op("LayerNormalization", total, gain, bias, epsilon=self.config["layer_norm_eps"])

    def weight(self, name: str, rows: slice = slice(None)) -> np.ndarray:
        # Opened for each read, or the whole file would come to count as this process's memory.
        with safe_open(self.weights, "np") as tensors:
            return tensors.get_slice(self.prefix + name)[rows].astype(np.float32)

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        output = f"{kind}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def constant(self, array: np.ndarray) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name
