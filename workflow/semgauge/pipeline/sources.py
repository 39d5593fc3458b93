"""The input files, local or to be downloaded."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from semgauge.errors import InputError
from semgauge.io.files import files_under
from semgauge.pipeline.jobs import refusing_bad_input
from semgauge.pipeline.schema import Settings

DOWNLOADS = "resources"


@dataclass(frozen=True)
class Source:
    key: str  # the setting that names it
    path: str  # where rules find it
    url: str | None = None
    checksum: str | None = None
    member: str | None = None

    @classmethod
    def parse(cls, key: str, setting: str | Mapping[str, str]) -> "Source":
        if isinstance(setting, str):
            setting = {"url" if setting.startswith(("http://", "https://")) else "path": setting}
        if ("url" in setting) == ("path" in setting):
            raise InputError(f"{key}: give either a `path` or a `url`.")
        checksum = next(
            (f"{kind}:{setting[kind]}" for kind in ("sha256", "md5") if setting.get(kind)), None
        )
        if "path" in setting:
            if checksum:
                raise InputError(
                    f"{key}: a checksum goes with a `url`. Remove it, or use a mirror."
                )
            return cls(key, str(Path(setting["path"]).expanduser()), member=setting.get("member"))
        url = setting["url"]
        folder = hashlib.sha256(f"{url}{checksum}".encode()).hexdigest()[:8]
        name = PurePosixPath(unquote(urlsplit(url).path)).name
        return cls(key, f"{DOWNLOADS}/{folder}/{name}", url, checksum, setting.get("member"))

    @property
    def name(self) -> str:
        return Path(self.path).name

    def locate(self) -> str:
        """Checked only when a job needs it, so that one branch runs without the other's files."""
        with refusing_bad_input():
            if self.url is None and not Path(self.path).exists():
                raise InputError(
                    f"{self.key}: there is no {self.path}. Correct the path in the settings."
                )
        return self.path

    def fingerprint(self) -> str:
        """Changes when a file in a folder does, which the folder's own date would not show."""
        folder = Path(self.path)
        files = files_under(folder) if folder.is_dir() else []
        listing = [(str(path), (about := path.stat()).st_size, about.st_mtime_ns) for path in files]
        return hashlib.sha256(repr(listing).encode()).hexdigest()[:16] if files else ""


class Sources:
    def __init__(self, settings: Settings) -> None:
        self._by_key = _sources_in(settings)
        self.keys = list(self._by_key)
        self.ontology_keys = [key for key in self.keys if key.partition(".")[0] == "ontology"]
        self.curators = sorted(settings["curators"] or ())
        self.annotators = sorted([*self.curators, *(settings["systems"] or ())])
        self._downloads = {Path(s.path).parent.name: s for s in self._by_key.values() if s.url}
        self.download_folders = "|".join(self._downloads) or "none"

    def __getitem__(self, key: str) -> Source:
        with refusing_bad_input():
            if key not in self._by_key:
                raise InputError(f"{key}: this target needs that setting. Give it in config.yaml.")
        return self._by_key[key]

    def locate(self, keys: Iterable[str]) -> list[str]:
        return [self[key].locate() for key in keys]

    def download(self, wildcards: Any) -> Source:
        return self._downloads[wildcards.address]

    def annotator(self, wildcards: Any) -> Source:
        name = unquote(wildcards.annotator.removeprefix("by_"))
        role = "curators" if name in self.curators else "systems"
        return self["gold" if wildcards.annotator == "gold" else f"{role}.{name}"]


def annotations_by(names: Iterable[str]) -> list[str]:
    """Where `read_annotations` puts them. A name may hold any character."""
    return [f"results/ontologies/annotations/by_{quote(name, safe='')}.tsv" for name in names]


def _sources_in(settings: Settings) -> dict[str, Source]:
    """Every source that is set, by its dotted key."""
    ontology, conceptnet = settings["ontology"], settings["conceptnet"]
    groups = {
        "ontology.": dict(enumerate(ontology)) if isinstance(ontology, list) else {},
        "": {key: settings[key] for key in ("ontology", "gold", "ratings")},
        "curators.": settings["curators"] or {},
        "systems.": settings["systems"] or {},
        "conceptnet.": {key: conceptnet[key] for key in ("text", "assertions")},
        "conceptnet.vectors.": conceptnet["vectors"],
    }
    return {
        f"{prefix}{name}": Source.parse(f"{prefix}{name}", setting)
        for prefix, group in groups.items()
        for name, setting in group.items()
        if setting is not None and not isinstance(setting, list)
    }
