"""Sentences as vectors that lie close when they mean the same, whatever their language."""

import hashlib
import json
import logging
import re
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from sentencepiece import SentencePieceProcessor

from agent.text import clean
from agent.understanding.cache import make_once

logger = logging.getLogger(__name__)

FORMAT = 1
MAX_CHARACTERS = 4000

_loaded: dict[tuple[str, Path], "Encoder | None"] = {}
_loading = threading.Lock()


class Encoder:
    """Safe to share between threads."""

    def __init__(self, name: str, folder: Path) -> None:
        about = json.loads((folder / "encoder.json").read_text())
        self.name = name
        self.fingerprint = folder.name  # changes whenever the vectors would
        self.cache = folder.parent.parent  # where vectors that it made can be kept
        self._max_tokens: int = about["max_tokens"]
        self._first_token: bool = about["first_token"]
        self._tokenise = _tokeniser(folder)
        self._session = _session(folder / "model.onnx")
        self._inputs = [each.name for each in self._session.get_inputs()]
        self.dimensions = len(self._encode(""))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A float32 row of length 1 for each text. Only the beginning of a long text is read."""
        return np.array([self._encode(text) for text in texts], np.float32).reshape(-1, self.dimensions)

    def knows(self, word: str) -> bool:
        """Whether the word is common enough to have a token of its own."""
        return len(self._tokenise(word)) == len(self._tokenise("")) + 1

    def _encode(self, text: str) -> np.ndarray:
        *tokens, end = self._tokenise(clean(text[:MAX_CHARACTERS]))
        ids = np.array([[*tokens[: self._max_tokens - 1], end]], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: inputs[name] for name in self._inputs})[0][0]
        vector = states[0] if self._first_token else states.mean(axis=0)
        return vector / np.linalg.norm(vector)


def load_encoder(name_or_folder: str, cache: Path) -> Encoder | None:
    """The encoder, downloaded and converted if need be. None when it is "none" or cannot be had."""
    with _loading:
        if (name_or_folder, cache) not in _loaded:
            _loaded[name_or_folder, cache] = _load(name_or_folder, cache)
        return _loaded[name_or_folder, cache]


def encoder_is_cached(name_or_folder: str, cache: Path) -> bool:
    return _folder(name_or_folder, cache).exists()


def _load(name: str, cache: Path) -> Encoder | None:
    if name.lower() in ("none", ""):
        logger.info("No encoder is set: understanding and search use lexical features only.")
        return None

    def fill(draft: Path) -> None:
        from agent.understanding.download import install  # slow to import, and needed once

        install(name, draft)
        Encoder(name, draft)  # a model that does not run must not be kept

    try:
        return Encoder(name, make_once(_folder(name, cache), fill))
    except Exception as error:  # the hub, the disk and onnxruntime share no narrower class
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        logger.warning(
            "The encoder %s is not available (%s): understanding and search use lexical features only.",
            name,
            cause,
        )
        return None


def _folder(name: str, cache: Path) -> Path:
    source = Path(name)
    files = sorted(source.rglob("*")) if name and source.is_dir() else []
    versions = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files if file.is_file()]
    digest = hashlib.sha256(repr((FORMAT, name, versions)).encode()).hexdigest()[:12]
    return cache / "encoders" / f"{re.sub(r'[^A-Za-z0-9-]', '_', source.name)}-{digest}"


def _session(model: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # A worker's threads are the parallelism; a pool of onnxruntime's own would only spin.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # Without this, int8 products overflow on x86 processors that lack VNNI.
    options.add_session_config_entry("session.x64quantprecision", "1")
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _tokeniser(folder: Path) -> Callable[[str], list[int]]:
    if (folder / "sentencepiece.bpe.model").exists():
        pieces = SentencePieceProcessor(model_file=str(folder / "sentencepiece.bpe.model"))
        # XLM-R's numbering: every piece moves up by one, 0 starts a text, 2 ends it and 3 is unknown.
        return lambda text: [0, *(piece + 1 if piece else 3 for piece in pieces.encode(text)), 2]

    import tokenizers  # the default encoder does without it

    tokenizers.set_max_threads(1)
    tokeniser = tokenizers.Tokenizer.from_file(str(folder / "tokenizer.json")).compile()
    return lambda text: list(tokeniser.encode(text, padding=None, truncation=None).ids)
