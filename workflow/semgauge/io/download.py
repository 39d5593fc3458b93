"""Get a published file: from a mirror folder, the cache or the network, in that order."""

import logging
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import pooch
import requests
from urllib3.exceptions import MaxRetryError

from semgauge.errors import InputError
from semgauge.io.cache import cache_folder
from semgauge.io.files import atomic, checksum

log = logging.getLogger(__name__)

RETRIES = 2
CONNECT_AND_READ_SECONDS = (4, 60)


@dataclass(frozen=True)
class Remote:
    name: str
    url: str
    checksum: str | None = None  # "sha256:<hex>" or "md5:<hex>"

    def matches(self, path: Path) -> bool:
        if self.checksum is None:
            return True
        algorithm, _, expected = self.checksum.partition(":")
        return checksum(path, algorithm) == expected.lower()


class _UnreachableError(Exception):
    """No connection at all. pooch does not retry this type, so offline runs fail at once."""


def fetch(remote: Remote, target: Path, mirror: Path | None = None) -> None:
    if remote.checksum is None:
        log.warning("%s has no checksum to verify; results/provenance records it", remote.name)
    source = (_find_in_mirror(remote, mirror) if mirror else None) or _download(remote, mirror)
    log.info("%s from %s", remote.name, source)
    with atomic(target) as partial:
        shutil.copyfile(source, partial)


def _find_in_mirror(remote: Remote, mirror: Path) -> Path | None:
    if not mirror.is_dir():
        log.warning("The mirror %s is not a folder", mirror)
    for folder, subfolders, names in os.walk(mirror, followlinks=True):
        subfolders.sort()
        if remote.name in names:
            candidate = Path(folder, remote.name)
            if remote.matches(candidate):
                return candidate
            log.warning("Passing over %s: its checksum is not %s", candidate, remote.checksum)
    return None


def _transfer(url: str, output: str, store: pooch.Pooch) -> None:
    download = pooch.HTTPDownloader(
        progressbar=sys.stderr.isatty(), timeout=CONNECT_AND_READ_SECONDS, chunk_size=1 << 18
    )
    try:
        download(url, output, store)
    except requests.ConnectionError as error:
        if error.args and isinstance(error.args[0], MaxRetryError):
            raise _UnreachableError(f"no connection: {type(error).__name__}") from error
        raise


def _download(remote: Remote, mirror: Path | None) -> Path:
    key = pooch.utils.unique_file_name(remote.url)
    store = pooch.create(
        path=cache_folder() / "downloads",
        base_url="",
        registry={key: remote.checksum},
        urls={key: remote.url},
        retry_if_failed=RETRIES,
    )
    try:
        return Path(store.fetch(key, downloader=_transfer))
    except (_UnreachableError, requests.RequestException, ValueError) as error:
        searched = f" and it is not in the mirror {mirror}" if mirror else ""
        raise InputError(
            f"Could not download {remote.name} from {remote.url} ({error}){searched}. "
            "Connect to the internet; or put the file in a folder and name that with "
            "SEMGAUGE_MIRROR or the setting `mirror`; or give a local path in config.yaml."
        ) from error
