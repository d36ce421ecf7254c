"""Loading and running a real sentence-transformers model."""

import json
import shutil
import sys

import numpy as np
import pytest

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.threads import thread_limit
from flexdoc_cli.topics.embeddings import load_encoder

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
TEXTS = [
    "My card has not arrived yet.",
    "I am still waiting for the delivery of my new bank card.",
    "The goalkeeper saved a penalty in the last minute. " * 60,
    "",
    "東京は日本の首都です。",
]


@pytest.fixture(scope="module")
def reference():
    library = pytest.importorskip("sentence_transformers", reason="needs the embeddings extra")
    try:
        return library.SentenceTransformer(MODEL, device="cpu")
    except OSError as error:
        pytest.skip(f"needs the model {MODEL}: {error}")


@pytest.fixture(scope="module")
def saved(reference, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    reference.save(str(folder), create_model_card=False)
    return folder


@pytest.fixture
def folder(saved, tmp_path):
    return shutil.copytree(saved, tmp_path / "model")


def test_vectors_are_the_models_own(reference):
    vectors = load_encoder(MODEL)(TEXTS)
    np.testing.assert_allclose(vectors, reference.encode(TEXTS), atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    assert load_encoder(MODEL)([]).shape == (0, 384)


def test_a_vector_depends_on_neither_batch_nor_threads(reference):
    encode = load_encoder(MODEL)
    together = encode(TEXTS)
    with thread_limit(1):
        np.testing.assert_array_equal(encode(TEXTS[::-1]), together[::-1])
    np.testing.assert_array_equal(np.vstack([encode([text]) for text in TEXTS]), together)


def test_a_folder_loads_and_prints_nothing_into_a_pipe(reference, folder, capfd):
    capfd.readouterr()
    vectors = load_encoder(str(folder))(TEXTS[:2])
    assert capfd.readouterr() == ("", "")
    np.testing.assert_allclose(vectors, reference.encode(TEXTS[:2]), atol=1e-5)


def test_pickled_weights_are_refused(folder):
    import torch
    from safetensors.torch import load_file

    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(FlexdocError, match=r"model\.safetensors"):
        load_encoder(str(folder))


def test_a_models_own_code_is_not_run(folder, tmp_path):
    marker = tmp_path / "ran"
    (folder / "own.py").write_text(f"open({str(marker)!r}, 'w').close()\nclass Pooling: ...\n")
    modules = json.loads((folder / "modules.json").read_text())
    modules[1]["type"] = "own.Pooling"
    (folder / "modules.json").write_text(json.dumps(modules))
    with pytest.raises(FlexdocError, match=r"own\.Pooling"):
        load_encoder(str(folder))
    assert not marker.exists()


def test_truncated_weights_give_a_message(folder):
    weights = folder / "model.safetensors"
    weights.write_bytes(weights.read_bytes()[:100_000])
    with pytest.raises(FlexdocError, match="cannot be loaded"):
        load_encoder(str(folder))


def test_a_folder_without_a_model_is_named(reference, tmp_path):
    with pytest.raises(FlexdocError, match="cannot be loaded") as raised:
        load_encoder(str(tmp_path))
    assert str(tmp_path) in str(raised.value)


def test_a_missing_folder_is_not_taken_for_a_hub_name(tmp_path):
    for name in ("./missing", str(tmp_path / "missing")):
        with pytest.raises(FlexdocError, match="missing: there is no such folder"):
            load_encoder(name)


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    with pytest.raises(FlexdocError, match='"embeddings" extra'):
        load_encoder(str(tmp_path))
