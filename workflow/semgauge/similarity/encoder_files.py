"""A sentence encoder's files, from a folder or by name from Hugging Face."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.io.provenance import Origin

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_NETWORK, _TOKENIZER = "onnx/model.onnx", "tokenizer.json"


class Model(NamedTuple):
    network: Path
    tokenizer: Path
    origin: Origin  # the model's name, and the network's checksum


def has_extra() -> bool:
    return all(map(find_spec, ("huggingface_hub", "onnxruntime", "tokenizers")))


def find_model(name_or_folder: PathLike | None) -> Model:
    if not has_extra():
        raise InputError(
            "This metric needs a sentence encoder: pip install 'semgauge[encoder]'. "
            "The metric fused2 needs none."
        )
    name = str(name_or_folder or DEFAULT_MODEL)
    folder = Path(name).expanduser()
    network, tokenizer = _in_folder(folder) if folder.is_dir() else _from_hub(name)
    return Model(network, tokenizer, Origin.of(network)._replace(file=name))


def _in_folder(folder: Path) -> tuple[Path, Path]:
    networks = [path for path in (folder / _NETWORK, folder / "model.onnx") if path.is_file()]
    if not networks or not (folder / _TOKENIZER).is_file():
        raise InputError(f"{folder} must hold {_TOKENIZER}, and model.onnx or {_NETWORK}.")
    return networks[0], folder / _TOKENIZER


def _from_hub(name: str) -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    try:
        return Path(hf_hub_download(name, _NETWORK)), Path(hf_hub_download(name, _TOKENIZER))
    except (EntryNotFoundError, OSError, ValueError) as error:
        raise InputError(
            f"{name} is no folder here, and Hugging Face did not give its {_NETWORK} and "
            f"{_TOKENIZER} ({type(error).__name__}). Check the name, or save those two files in a "
            "folder and give that as the encoder."
        ) from error
