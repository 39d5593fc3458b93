"""Caches that are damaged or cannot be written."""

import numba
import numpy as np
import pytest

from semgauge import jit, read_ontology
from semgauge.io.cache import cached_arrays


def double(value):
    return 2 * value


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_numba_cache_is_built_again(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    jit.compiled(double)(1)
    (entry,) = tmp_path.rglob(f"*.{suffix}")
    entry.write_bytes(entry.read_bytes()[:40])
    assert jit.compiled(double)(2) == 4
    again = jit.compiled(double)
    assert again(3) == 6 and again.stats.cache_hits


def test_numba_runs_with_nowhere_to_write(monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    monkeypatch.setattr("tempfile.TemporaryFile", refuse)  # how Numba tries each folder
    with pytest.raises(RuntimeError):
        numba.njit(cache=True)(double)
    assert jit.compiled(double)(2) == 4


def test_a_parsed_ontology_is_cached_by_content_and_rebuilt_if_damaged(
    write, tmp_path, monkeypatch
):
    monkeypatch.setenv("SEMGAUGE_CACHE", str(tmp_path / "cache"))
    text = "".join(
        f"[Term]\nid: T:{n}\nname: term {n}\nis_a: T:{n // 2}\n\n" for n in range(1, 6000)
    )
    first = read_ontology(write("a.obo", text))
    (entry,) = (tmp_path / "cache").rglob("*.npz")
    assert read_ontology(tmp_path / "a.obo") == first
    entry.write_bytes(entry.read_bytes()[:-9])
    assert read_ontology(tmp_path / "a.obo") == first
    assert (
        read_ontology(write("a.obo", text.replace("term 7\n", "other\n"))).labels["T:7"] == "other"
    )


def test_an_unwritable_cache_is_skipped(write, monkeypatch, caplog):
    monkeypatch.setenv("SEMGAUGE_CACHE", str(write("a file", "")))
    assert cached_arrays("kind", "key", lambda: {"x": np.ones(1)})["x"] == 1
    assert "Not cached" in caplog.text
