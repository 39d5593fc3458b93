"""The sentence encoder, where Hugging Face or its cache has the default model."""

import json
import subprocess
import sys

import numpy as np
import pytest

from semgauge import InputError, score_pairs
from semgauge.similarity import encoder_files

PAIR = [("T:B", "T:C")]


@pytest.fixture(scope="module")
def model():
    try:
        return encoder_files.find_model(None)
    except InputError as error:
        if "checksum" in str(error):
            raise
        pytest.skip(str(error))


@pytest.fixture
def folder(model, write):
    copy = write("model/tokenizer.json", model.tokenizer.read_bytes()).parent
    (copy / "model.onnx").symlink_to(model.network)
    return copy


def cosine(ontology, encoder=None):
    return score_pairs(ontology, PAIR, "encoder", encoder=encoder)["encoder"][0]


def cosine_of_first_tokens(model):
    import onnxruntime

    network = onnxruntime.InferenceSession(model.network)
    vocabulary = json.loads(model.tokenizer.read_text())["model"]["vocab"]
    ids = np.array([[vocabulary[t] for t in ("[CLS]", word, "[SEP]")] for word in ("bee", "sea")])
    given = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
    a, b = network.run(None, given)[0][:, 0]
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.mark.parametrize("stated", [{"pooling_mode_cls_token": True}, {"pooling_mode": "cls"}])
def test_pooling_is_the_models_own(toy, model, folder, write, stated, caplog):
    mean = cosine(toy)
    write("model/1_Pooling/config.json", json.dumps(stated))
    first = cosine(toy, folder)
    assert first == pytest.approx(cosine_of_first_tokens(model), abs=1e-5)
    assert abs(first - mean) > 0.1 and "pooled" not in caplog.text


def test_a_model_that_states_no_pooling_is_warned_of_even_from_the_cache(toy, folder, caplog):
    assert cosine(toy, folder) == cosine(toy, folder) == pytest.approx(cosine(toy))
    assert caplog.text.count("does not say how its tokens are pooled") == 2


def test_another_tokenizer_is_not_answered_from_the_cache(toy, folder):
    before, tokenizer = cosine(toy, folder), folder / "tokenizer.json"
    content = json.loads(tokenizer.read_text())
    words = content["model"]["vocab"]
    words["bee"], words["ocean"] = words["ocean"], words["bee"]
    tokenizer.write_text(json.dumps(content))
    assert cosine(toy, folder) > before + 0.1


def test_the_default_model_is_pinned_and_verified(model, folder, monkeypatch):
    assert encoder_files.DEFAULT_REVISION in model.network.parts
    (folder / "tokenizer.json").write_text("{}")
    found = {"onnx/model.onnx": model.network, "tokenizer.json": folder / "tokenizer.json"}
    monkeypatch.setattr(encoder_files, "_on_hub", lambda _, file: found.get(file))
    with pytest.raises(InputError, match="checksum differs"):
        encoder_files.find_model(None)


WATCHING = """
import os, sys, semgauge
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(watch)
semgauge.score_pairs(semgauge.read_ontology(sys.argv[1]), [], "encoder", encoder=sys.argv[2])
"""


def test_telemetry_is_off_before_onnxruntime_is_imported(toy_file, folder):
    printed = subprocess.check_output([sys.executable, "-c", WATCHING, toy_file, folder], text=True)
    assert printed.split() == ["1"]
