"""A tiny BERT with random weights, and a plain numpy one to check the converted graph against."""

import json

import numpy as np
from safetensors.numpy import save_file
from scipy.special import erf, softmax

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "where", "is", "my", "order", "refund", "##s"]
WIDTH, HEADS, LAYERS, PLACES = 32, 4, 2, 16


def write_bert(folder, seed=0, model_type="bert"):
    folder.mkdir(exist_ok=True)
    weights = random_weights(np.random.default_rng(seed))
    save_file(weights, folder / "model.safetensors")
    config = {
        "model_type": model_type,
        "hidden_act": "gelu",
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_hidden_layers": LAYERS,
        "layer_norm_eps": 1e-12,
    }
    tokeniser = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {word: number for number, word in enumerate(WORDS)},
        },
    }
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokeniser))
    (folder / "sentence_bert_config.json").write_text(json.dumps({"max_seq_length": PLACES}))
    return weights


def random_weights(chance):
    tables = {"word": len(WORDS), "position": PLACES, "token_type": 2}
    shapes = {f"embeddings.{name}_embeddings.weight": (rows, WIDTH) for name, rows in tables.items()}
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
        attention = [f"attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")]
        for name in [*attention, "intermediate.dense", "output.dense"]:
            shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH), f"{layer}.{name}.bias": (WIDTH,)}
    weights = {name: chance.normal(0, 0.2, shape) for name, shape in shapes.items()}
    for name in norms:
        weights |= {
            f"{name}.weight": chance.normal(1, 0.1, WIDTH),
            f"{name}.bias": chance.normal(0, 0.1, WIDTH),
        }
    return {name: array.astype(np.float32) for name, array in weights.items()}


def reference_states(weights, tokens):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.weight"] + weights[f"{name}.bias"]

    x = weights["embeddings.word_embeddings.weight"][[WORDS.index(token) for token in tokens]]
    x = x + weights["embeddings.position_embeddings.weight"][: len(tokens)]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings.LayerNorm")
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        query, key, value = (
            dense(x, f"{layer}.attention.self.{part}").reshape(len(x), HEADS, -1).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        attention = softmax(query @ key.swapaxes(1, 2) / np.sqrt(WIDTH / HEADS), axis=-1)
        attended = dense(
            (attention @ value).swapaxes(0, 1).reshape(x.shape), f"{layer}.attention.output.dense"
        )
        x = norm(x + attended, f"{layer}.attention.output.LayerNorm")
        inner = dense(x, f"{layer}.intermediate.dense")
        inner = inner * (1 + erf(inner / np.sqrt(2))) / 2
        x = norm(x + dense(inner, f"{layer}.output.dense"), f"{layer}.output.LayerNorm")
    return x
