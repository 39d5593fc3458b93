"""A sentence encoder's files, from a folder or by name from Hugging Face."""

import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from semgauge.errors import InputError
from semgauge.io.files import PathLike, checksum
from semgauge.io.provenance import Origin

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_NETWORK, _TOKENIZER, _POOLING = "onnx/model.onnx", "tokenizer.json", "1_Pooling/config.json"
_DEFAULT_CHECKSUMS = (
    "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
)
# sentence-transformers has named a mode in `pooling_mode`, or by one of these flags.
_MODE_OF_FLAG = {
    "pooling_mode_cls_token": "cls",
    "pooling_mode_max_tokens": "max",
    "pooling_mode_mean_tokens": "mean",
    "pooling_mode_mean_sqrt_len_tokens": "mean_sqrt_len_tokens",
    "pooling_mode_weightedmean_tokens": "weightedmean",
    "pooling_mode_lasttoken": "lasttoken",
}

Finder = Callable[[str], Path | None]  # a file of the model, by its path in the model's folder


class Model(NamedTuple):
    name: str
    network: Path
    tokenizer: Path
    checksums: tuple[str, ...]  # of those two
    pooling: tuple[str, ...]  # empty if the model does not say
    later_layers: tuple[str, ...]  # that the model applies after pooling, and we do not

    @property
    def identity(self) -> tuple[object, ...]:
        """All that its vectors depend on."""
        return self.name, self.checksums, self.pooling, self.later_layers

    @property
    def origins(self) -> dict[str, Origin]:
        network, tokenizer = self.checksums
        return {
            "model": Origin(self.name, network),
            "tokenizer": Origin(f"{self.name}/{_TOKENIZER}", tokenizer),
        }


def origins_in(arrays: Mapping[str, Any]) -> list[Origin]:
    """Those that were stored beside an encoder's vectors."""
    return [Origin(*arrays[key].tolist()) for key in ("model", "tokenizer") if key in arrays]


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
    find: Finder = partial(_in_folder, folder) if folder.is_dir() else partial(_on_hub, name)
    network = find(_NETWORK) or (find("model.onnx") if folder.is_dir() else None)
    if not (network and (tokenizer := find(_TOKENIZER))):
        raise InputError(
            f"{folder} must hold {_TOKENIZER}, and model.onnx or {_NETWORK}."
            if folder.is_dir()
            else f"{name} is no folder here, and Hugging Face did not give its {_NETWORK} and "
            f"{_TOKENIZER}. Check the name and the network, or save those two files in a folder "
            "and give that as the encoder."
        )
    checksums = checksum(network), checksum(tokenizer)
    if name != DEFAULT_MODEL:
        return Model(name, network, tokenizer, checksums, *_after_the_network(name, find))
    if checksums != _DEFAULT_CHECKSUMS:
        raise InputError(
            f"{tokenizer.parent} does not hold {name} as it was published: a checksum differs. "
            "Delete that model's folder, and it will be fetched again."
        )
    # It is an export of sentence-transformers/all-MiniLM-L6-v2, which states this pooling.
    return Model(name, network, tokenizer, checksums, ("mean",), ())


def _after_the_network(name: str, find: Finder) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The pooling and the later layers, as sentence-transformers saves them."""
    try:
        listed = json.loads(path.read_bytes()) if (path := find("modules.json")) else []
        folders = {module["type"].rpartition(".")[2]: module["path"] for module in listed}
        path = find(f"{folders['Pooling']}/config.json" if "Pooling" in folders else _POOLING)
        stated = json.loads(path.read_bytes()) if path else {}
        named = stated.get("pooling_mode") or [m for f, m in _MODE_OF_FLAG.items() if stated.get(f)]
        modes = (named,) if isinstance(named, str) else tuple(named)
        if unknown := set(modes) - set(_MODE_OF_FLAG.values()):
            raise ValueError(f"there is no pooling {min(unknown)!r}")
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{name}: its modules.json or {_POOLING} is not valid: {error}") from error
    return modes, tuple(sorted(folders.keys() - {"Transformer", "Pooling", "Normalize"}))


def _in_folder(folder: Path, file: str) -> Path | None:
    return folder / file if (folder / file).is_file() else None


def _on_hub(name: str, file: str) -> Path | None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read on import
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import EntryNotFoundError

    is_default = name == DEFAULT_MODEL  # which is public, so it needs nobody's token
    revision, token = (DEFAULT_REVISION, False) if is_default else (None, None)
    try:
        return Path(hf_hub_download(name, file, revision=revision, token=token))
    except (EntryNotFoundError, OSError, ValueError):
        return None
