import json
import os
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from django.conf import settings

from agent.understanding.encoder import encoder_is_cached, load_encoder
from tests.agent.understanding.encoders import PLACES, WIDTH, reference_states, write_bert

TOKENS = ["[CLS]", "where", "is", "my", "refund", "##s", "[UNK]", "[SEP]"]
TEXT = "Where is my refunds?"


@pytest.fixture
def real():
    return load_encoder(settings.STILLHERE_ENCODER, settings.STILLHERE_CACHE)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "model"


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def cosine(first, second):
    return first @ second / np.linalg.norm(first) / np.linalg.norm(second)


def load_offline(name, cache):
    """In a process of its own, whose hub is a port of ours that refuses connections."""
    code = (
        "import sys, pathlib; from agent.understanding.encoder import load_encoder;"
        "print(load_encoder(sys.argv[1], pathlib.Path(sys.argv[2])) is not None)"
    )
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        env = {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "no_proxy": "127.0.0.1"}
        command = [sys.executable, "-c", code, name, cache]
        return subprocess.run(command, env=os.environ | env, capture_output=True, text=True, check=True)


def test_a_translation_is_closer_than_another_subject(real):
    english, chinese, other = real.encode(["where is my order", "我的订单在哪里", "the cat is asleep"])

    assert english @ chinese > 0.85
    assert english @ other < 0.3


def test_every_text_gets_a_unit_vector(real):
    vectors = real.encode(["hello", "", "\x00\ud800", "🙂", "long " * 50_000])

    assert (vectors.shape, vectors.dtype) == ((5, real.dimensions), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert real.encode([]).shape == (0, real.dimensions)


def test_a_vector_depends_on_neither_its_neighbours_nor_its_thread(real):
    texts = [f"order {number} is late" * number for number in range(1, 9)]

    with ThreadPoolExecutor(4) as threads:
        alone = list(threads.map(lambda text: real.encode([text])[0], texts))

    assert np.array_equal(alone, real.encode(texts))


@pytest.mark.usefixtures("processes")
def test_a_cached_encoder_needs_no_network(real):
    loaded = load_offline(real.name, settings.STILLHERE_CACHE)

    assert (loaded.stdout, loaded.stderr) == ("True\n", "")


def test_the_download_is_not_kept(real):
    kept = (settings.STILLHERE_CACHE / "encoders" / real.fingerprint).rglob("*")

    assert sum(file.stat().st_size for file in kept) < 130e6


@pytest.mark.usefixtures("processes")
def test_with_no_network_it_says_so_in_one_line_and_keeps_nothing(cache):
    loaded = load_offline("shop/encoder", cache)

    assert loaded.stdout == "False\n"
    [line] = loaded.stderr.splitlines()
    assert "shop/encoder" in line and "lexical features only" in line
    assert not encoder_is_cached("shop/encoder", cache)


def test_none_means_no_encoder(cache):
    assert load_encoder("none", cache) is None
    assert not cache.exists()


def test_the_int8_graph_computes_what_bert_does(folder, cache):
    weights = write_bert(folder)

    encoder = load_encoder(str(folder), cache)

    assert encoder.dimensions == WIDTH
    assert cosine(encoder.encode([TEXT])[0], reference_states(weights, TOKENS).mean(axis=0)) > 0.999


def test_a_model_may_pool_by_its_first_token(folder, cache):
    weights = write_bert(folder)
    (folder / "1_Pooling").mkdir()
    (folder / "1_Pooling/config.json").write_text(json.dumps({"pooling_mode_cls_token": True}))

    [vector] = load_encoder(str(folder), cache).encode([TEXT])

    assert cosine(vector, reference_states(weights, TOKENS)[0]) > 0.998


def test_a_long_text_is_cut_to_what_the_model_takes(folder, cache):
    write_bert(folder)

    long, fitting = load_encoder(str(folder), cache).encode(["order " * 500, "order " * (PLACES - 2)])

    assert np.array_equal(long, fitting)


def test_a_model_that_ships_onnx_is_run_as_it_is(folder, cache, tmp_path):
    write_bert(folder)
    converted = load_encoder(str(folder), cache)
    shipping = shutil.copytree(folder, tmp_path / "shipping", ignore=shutil.ignore_patterns("*.safetensors"))
    onnx.save(onnx.load(cache / "encoders" / converted.fingerprint / "model.onnx"), shipping / "model.onnx")

    assert np.array_equal(load_encoder(str(shipping), cache).encode([TEXT]), converted.encode([TEXT]))


def test_threads_share_one_encoder(folder, cache):
    write_bert(folder)

    with ThreadPoolExecutor(4) as threads:
        [encoder] = set(threads.map(lambda _: load_encoder(str(folder), cache), range(4)))

    assert encoder.name == str(folder)


def test_new_weights_in_a_folder_are_converted_again(folder, cache):
    write_bert(folder)
    load_encoder(str(folder), cache)
    assert encoder_is_cached(str(folder), cache)

    write_bert(folder, seed=1)

    assert not encoder_is_cached(str(folder), cache)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda folder: write_bert(folder, model_type="t5"), "type t5"),
        (lambda folder: (folder / "tokenizer.json").unlink(), "tokenizer.json"),
        (lambda folder: (folder / "model.safetensors").unlink(), "neither model.safetensors nor"),
        (lambda folder: (folder / "model.safetensors").write_text("half"), "header"),
        (shutil.rmtree, "no such folder"),
    ],
)
def test_a_folder_that_cannot_be_used_is_explained(folder, cache, caplog, spoil, cause):
    write_bert(folder)
    spoil(folder)

    assert load_encoder(str(folder), cache) is None
    assert cause in caplog.text
    assert not encoder_is_cached(str(folder), cache)
