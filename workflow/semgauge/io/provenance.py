"""What a result was made from: its inputs' names and checksums, and the software's versions."""

import hashlib
import platform
from collections.abc import Callable, Iterable
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import NamedTuple

import semgauge
from semgauge.io.files import PathLike, checksum, files_under

_LIBRARIES = ("numpy", "scipy", "pandas", "numba", "scikit-learn", "gensim", "pecanpy", "curies")


class Origin(NamedTuple):
    file: str  # without its folder, which would say more about the user than about the input
    sha256: str

    @classmethod
    def of(cls, path: PathLike, content: bytes = b"") -> "Origin":
        """As sha256sum gives it. A pipe cannot be read again, so its `content` stands in."""
        source = Path(path)
        if source.is_dir():
            return cls.of_files(source, files_under(source))
        digest = checksum(source) if source.is_file() else hashlib.sha256(content).hexdigest()
        return cls(source.absolute().name, digest)

    @classmethod
    def of_files(
        cls, folder: Path, files: Iterable[Path], digest: Callable[[Path], str] = checksum
    ) -> "Origin":
        listing = "".join(f"{digest(file)}  {file.relative_to(folder)}\n" for file in files)
        return cls(folder.absolute().name, hashlib.sha256(listing.encode()).hexdigest())


def versions(libraries: Iterable[str] = _LIBRARIES) -> dict[str, str]:
    found = {"semgauge": semgauge.__version__, "python": platform.python_version()}
    for name in libraries:
        try:
            found[name] = version(name)
        except PackageNotFoundError:
            continue
    return found
