"""Gets an encoder from a model hub or a folder, and keeps only what is needed to run it."""

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, hf_hub_download
from tqdm import tqdm

from agent.understanding import bert

ONNX_FILES = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model.onnx")
SECONDS_TO_REACH_HUB = 10
MAX_TOKENS = 256


def install(name: str, target: Path) -> None:
    """Fill `target` with model.onnx, a tokeniser's file and encoder.json."""
    downloads = target / "downloads"
    files, fetch = _from_folder(Path(name)) if Path(name).is_dir() else _from_hub(name, downloads)

    def read(file: str) -> dict[str, Any]:
        return json.loads(fetch(file).read_text("utf-8")) if file in files else {}

    config = read("config.json")
    # The same ids as from tokenizer.json, in a fifth of the memory.
    tokeniser = "sentencepiece.bpe.model" if "sentencepiece.bpe.model" in files else "tokenizer.json"
    if not config or tokeniser not in files:
        raise ValueError("it has no config.json or no tokenizer.json")
    shutil.copyfile(fetch(tokeniser), target / tokeniser)

    shipped = next((file for file in ONNX_FILES if file in files), None)
    if "model.safetensors" in files and (config.get("model_type") == "bert" or not shipped):
        bert.check(config)
        bert.convert(fetch("model.safetensors"), config, target / "model.onnx")
    elif shipped:
        shutil.copyfile(fetch(shipped), target / "model.onnx")
    else:
        raise ValueError("it has neither model.safetensors nor an ONNX file")

    about = {
        "max_tokens": min(read("sentence_bert_config.json").get("max_seq_length", 128), MAX_TOKENS),
        "first_token": read("1_Pooling/config.json").get("pooling_mode_cls_token", False),
    }
    (target / "encoder.json").write_text(json.dumps(about))
    shutil.rmtree(downloads, ignore_errors=True)


def _from_folder(folder: Path) -> tuple[set[str], Callable[[str], Path]]:
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*")}, folder.joinpath


def _from_hub(name: str, downloads: Path) -> tuple[set[str], Callable[[str], Path]]:
    if name.startswith((".", "/", "~")):
        raise ValueError("there is no such folder")
    # One request with no retries comes first, so that a machine with no network finds out at once.
    model = HfApi().model_info(name, timeout=SECONDS_TO_REACH_HUB)
    print(f"Downloading the encoder {name}. This happens once.", file=sys.stderr, flush=True)

    def fetch(file: str) -> Path:
        # The hub's own bar is silent without a terminal, and a container's log needs it too.
        bar = tqdm if file.endswith((".safetensors", ".onnx")) else None
        return Path(hf_hub_download(name, file, revision=model.sha, local_dir=downloads, tqdm_class=bar))

    return {file.rfilename for file in model.siblings or []}, fetch
