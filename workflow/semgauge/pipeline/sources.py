"""The input files, local or to be downloaded."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from semgauge.errors import InputError
from semgauge.io.files import files_under
from semgauge.pipeline.evidence_sets import evidence_sources
from semgauge.pipeline.jobs import refusing_bad_input
from semgauge.pipeline.parent import IsMade, as_written, by_no_rule
from semgauge.pipeline.protocol import files_among
from semgauge.pipeline.reading import annotator_of
from semgauge.pipeline.schema import Settings
from semgauge.similarity.own.definition import own_metrics

DOWNLOADS = "resources"


@dataclass(frozen=True)
class Source:
    key: str  # the setting that names it
    path: str  # where rules find it
    url: str | None = None
    checksum: str | None = None
    member: str | None = None
    is_made: IsMade = by_no_rule

    @classmethod
    def parse(cls, key: str, setting: str | Mapping[str, str], is_made: IsMade) -> "Source":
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
            path = str(Path(setting["path"]).expanduser())
            return cls(key, path, member=setting.get("member"), is_made=is_made)
        url = setting["url"]
        folder = hashlib.sha256(f"{url}{checksum}".encode()).hexdigest()[:8]
        name = PurePosixPath(unquote(urlsplit(url).path)).name
        return cls(key, f"{DOWNLOADS}/{folder}/{name}", url, checksum, setting.get("member"))

    @property
    def name(self) -> str:
        return Path(self.path).name

    def locate(self) -> str:
        """Checked only when a job needs it, so that one branch runs without the other's files."""
        if self.url:
            return self._without_braces()
        with refusing_bad_input():
            if not (Path(self.path).exists() or self.is_made(self.path)):
                raise InputError(
                    f"{self.key}: there is no {self.path}. Correct the path in the settings."
                )
        return as_written(self._without_braces())

    def _without_braces(self) -> str:
        """A link to it, since Snakemake takes any braces in a path for a wildcard."""
        if not {"{", "}"} & set(self.path):
            return self.path
        target = Path(self.path).absolute()
        folder = hashlib.sha256(bytes(target)).hexdigest()[:8]
        link = Path(DOWNLOADS, "links", folder, target.name.translate(str.maketrans("{}", "()")))
        link.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError):
            link.symlink_to(target)
        return str(link)

    def fingerprint(self) -> str:
        """Changes when a file in a folder does, which the folder's own date would not show.

        Snakemake dates a folder that a rule makes, and its files are not there yet to look at.
        """
        folder = Path(self.path)
        files = files_under(folder) if folder.is_dir() and not self.is_made(self.path) else []
        listing = [(str(path), (about := path.stat()).st_size, about.st_mtime_ns) for path in files]
        return hashlib.sha256(repr(listing).encode()).hexdigest()[:16] if files else ""


class Sources:
    """Every source that is set, by its dotted key, such as `systems.mine`."""

    def __init__(self, settings: Settings, is_made: IsMade = by_no_rule) -> None:
        self._by_key = {key: Source.parse(key, own, is_made) for key, own in _sources_in(settings)}
        self._downloads = {Path(s.path).parent.name: s for s in self._by_key.values() if s.url}
        self.download_folders = "|".join(self._downloads) or "none"
        self._encoder = Source("encoder", settings.get("encoder") or "", is_made=is_made)

    def __getitem__(self, key: str) -> Source:
        with refusing_bad_input():
            if key not in self._by_key:
                raise InputError(f"{key}: this target needs that setting. Give it in config.yaml.")
        return self._by_key[key]

    def digest(self, key: str) -> str:
        """Of where its files are, since they may be yet to fetch or make."""
        places = [(source.path, source.member) for source in self.all(key)]
        return hashlib.sha256(repr(places).encode()).hexdigest()[:8]

    def all(self, *keys: str) -> list[Source]:
        """Those at or under these keys, if there are any."""
        return [
            s for key in keys for own, s in self._by_key.items() if f"{own}.".startswith(f"{key}.")
        ]

    def locate_all(self, *keys: str) -> list[str]:
        return [source.locate() for source in self.all(*keys)]

    def download(self, wildcards: Any) -> Source:
        return self._downloads[wildcards.address]

    def annotator(self, stem: str) -> Source:
        if stem == "gold":
            return self["gold"]
        name, run = annotator_of(stem)
        system = f"systems.{name}.{run}" if run else f"systems.{name}"
        return self._by_key.get(f"curators.{name}") or self[system]

    def encoder_files(self) -> list[str]:
        """The encoder's folder, unless it is to come from a model hub."""
        path = self._encoder.path
        is_here = path and (Path(path).is_dir() or self._encoder.is_made(path))
        return [self._encoder.locate()] if is_here else []

    def encoder_fingerprint(self) -> list[str]:
        return [self._encoder.fingerprint() for _ in self.encoder_files()]


def _sources_in(settings: Settings) -> Iterator[tuple[str, Any]]:
    conceptnet, evaluation = settings["conceptnet"], settings["evaluation"]
    groups = {
        "": {key: settings[key] for key in ("ontology", "gold", "ratings")},
        "curators.": settings["curators"],
        "systems.": settings["systems"],
        "statements.": {"ontologies": settings["statements"]["ontologies"]},
        "embeddings.": {
            f"{n}.vectors": e.get("vectors") for n, e in settings["embeddings"].items()
        },
        "own_metrics.": {one.name: one.path for one in own_metrics(settings["own_metrics"])},
        "evaluation.": files_among(evaluation),
        "evidence.": dict(evidence_sources(settings["evidence"])),
        "conceptnet.": {key: conceptnet[key] for key in ("text", "assertions", "stop_words")},
        "conceptnet.vectors.": conceptnet["vectors"],
    }
    for prefix, group in groups.items():
        for name, setting in (group or {}).items():
            if isinstance(setting, list):
                yield from ((f"{prefix}{name}.{n}", one) for n, one in enumerate(setting))
            elif setting is not None:
                yield prefix + name, setting
