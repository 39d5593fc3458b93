"""Large .npz files that are mapped into memory, so that only the pages in use are ever read."""

import math
import mmap
import os
import struct
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

MAPPED_FROM_BYTES = 1 << 24  # smaller files are read whole in a few milliseconds
_ALIGNMENT = 64
_LOCAL_HEADER = struct.Struct("<26xHH")  # of a zip's member: the sizes of its name and extra field
_ZIP64_FIELD_BYTES = 20
_PADDING_FIELD = struct.Struct("<HH")


def save_arrays(path: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """As `np.savez`, with each array aligned. The file states its own date, which lies in the
    past, so any later write to it shows.
    """
    date = int(time.time()) // 2 * 2 - 60  # some file systems keep only even seconds
    with path.open("wb") as file, zipfile.ZipFile(file, "w") as archive:
        archive.comment = str(date).encode()
        for name, array in arrays.items():
            member = zipfile.ZipInfo(f"{name}.npy")
            fixed = _LOCAL_HEADER.size + _PADDING_FIELD.size + _ZIP64_FIELD_BYTES
            padding = -(file.tell() + fixed + len(member.filename)) % _ALIGNMENT
            member.extra = _PADDING_FIELD.pack(0xFFFF, padding) + bytes(padding)
            with archive.open(member, "w", force_zip64=True) as stream:
                npy.write_array(stream, np.asanyarray(array), allow_pickle=False)
    os.utime(path, (date, date))


def load_arrays(path: Path) -> dict[str, NDArray[Any]]:
    """Zip's CRC catches changed bytes. A large file is checked only if it was written to since."""
    with path.open("rb") as file:
        about = os.fstat(file.fileno())
        if about.st_size < MAPPED_FROM_BYTES:
            return dict(np.load(file, allow_pickle=False))
        with zipfile.ZipFile(file) as archive:
            if archive.comment != f"{about.st_mtime:.0f}".encode() and archive.testzip():
                raise zipfile.BadZipFile(path)
            # A private copy, since Numba would compile each kernel again for read-only arrays.
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
            return {
                member.filename.removesuffix(".npy"): _mapped(file, memory, member)
                for member in archive.infolist()
            }


def _mapped(file: IO[bytes], memory: mmap.mmap, member: zipfile.ZipInfo) -> NDArray[Any]:
    sizes = _LOCAL_HEADER.unpack_from(memory, member.header_offset)
    file.seek(member.header_offset + _LOCAL_HEADER.size + sum(sizes))
    npy.read_magic(file)
    shape, is_fortran, dtype = npy.read_array_header_1_0(file)
    flat = np.frombuffer(memory, dtype, math.prod(shape), file.tell())
    return flat.reshape(shape, order="F" if is_fortran else "C")
