"""An ontology that stays packed gives what an ordinary one does, and decodes only what is used."""

import os
import pickle
from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

import semgauge
from benchmarks.snomed_release import Release
from helpers import EXAMPLE
from semgauge.io import cache, mapped
from semgauge.ontology import derived, packed, read, sources
from semgauge.ontology.packed import Groups, pack_mapping, unpack_mapping
from semgauge.similarity import ancestry
from semgauge.similarity.reduction import reduced


@pytest.fixture
def all_is_large(monkeypatch, tmp_path):
    monkeypatch.setenv("SEMGAUGE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(derived, "LARGE_FROM_TERMS", 0)
    monkeypatch.setattr(read, "_CACHED_FROM_BYTES", 0)
    monkeypatch.setattr(cache, "_REMEMBERED_FROM_BYTES", 0)
    monkeypatch.setattr(cache, "_SETTLED_SECONDS", -1)
    for module in (cache, mapped):
        monkeypatch.setattr(module, "MAPPED_FROM_BYTES", 0)


@given(st.dictionaries(st.text(), st.lists(st.text(), max_size=3).map(tuple)), st.text())
def test_a_packed_mapping_is_its_dictionary(mapping, other):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(packed, "_SEARCHED_UP_TO", 1e9)
        lookup = unpack_mapping(pack_mapping("m", mapping, Groups), "m", Groups)
        keys = [*mapping, other, None]
        assert list(map(lookup.get, keys)) == list(map(mapping.get, keys))
    assert lookup == mapping == pickle.loads(pickle.dumps(lookup))


def test_a_packed_ontology_equals_the_parsed_one(fish, all_is_large):
    opened = read.read_named_ontology(EXAMPLE / "anatomy.obo", {})
    assert isinstance(opened.terms, packed.Packed)
    assert (opened.edges[-1], opened.terms[2:9:3]) == (fish.edges[-1], fish.terms[2:9:3])
    assert opened == fish and opened.digest == fish.digest
    for plain in (
        semgauge.read_ontology(EXAMPLE / "anatomy.obo"),
        pickle.loads(pickle.dumps(opened)),
    ):
        for field in fields(fish):
            own, expected = getattr(plain, field.name), getattr(fish, field.name)
            assert own == expected and type(own) is type(expected)


@pytest.mark.parametrize(
    "options",
    [
        {"metrics": "jaccard,wang,lin,fused2", "by": "branch"},
        {"metrics": "simgic", "relations": "all", "ic_corpus": EXAMPLE / "gold.tsv", "genus": True},
        {"prefix": {"FISH": "F"}},
    ],
)
def test_cached_scores_are_those_computed_afresh(fish, all_is_large, options):
    def tables(ontology, **more):
        systems = {"s": EXAMPLE / "system_tagger.tsv"}
        found = semgauge.evaluate(ontology, EXAMPLE / "gold.tsv", systems, **options | more)
        return {name: table.to_csv() for name, table in found.tables().items()}

    tables(path := EXAMPLE / "anatomy.obo", metrics="simgic", relations="is_a", ic_corpus=None)
    assert tables(path) == tables(path) == tables(fish)


def test_a_second_scoring_reads_no_release_and_decodes_no_whole_table(
    all_is_large, tmp_path, monkeypatch
):
    release, gold, system = Release(300), tmp_path / "gold.tsv", tmp_path / "system.tsv"
    folder = release.write(tmp_path / "rf2")
    release.write_annotations(gold, system, 200)

    def tables():
        found = semgauge.evaluate(folder, gold, {"s": system}, "jaccard,wang,simgic,lin")
        return {name: table.to_csv() for name, table in found.tables().items()}

    def refuse(*_):
        raise AssertionError("work that grows with the ontology")

    def only_if_short(own):
        return tuple(own._all()) if len(own) < 10 else refuse()

    first = tables()
    for owner, name in ((cache, "checksum"), (sources.File, "open"), (ancestry, "_over")):
        monkeypatch.setattr(owner, name, refuse)
    monkeypatch.setattr(ancestry.Ancestry, "totals", refuse)
    monkeypatch.setattr(packed.Packed, "whole", property(only_if_short))
    monkeypatch.setattr(packed, "_SEARCHED_UP_TO", 1e9)
    assert tables() == first


def test_a_file_that_keeps_its_size_and_date_is_still_seen_to_change(all_is_large, write):
    path = write("a.obo", "[Term]\nid: T:1\nname: old\n")
    before = path.stat()
    assert semgauge.read_ontology(path).labels == {"T:1": "old"}
    path.write_text("[Term]\nid: T:1\nname: new\n")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert semgauge.read_ontology(path).labels == {"T:1": "new"}


def test_mapped_arrays_are_aligned_and_built_again_if_written_to(all_is_large, tmp_path, caplog):
    arrays = {"abc": np.arange(6.0).reshape(2, 3).T, "none": np.empty(0), "one": np.array("text")}
    stored = cache.cached_arrays("kind", "key", lambda: arrays)
    assert all(np.array_equal(stored[name], arrays[name]) for name in arrays)
    assert stored["abc"].ctypes.data % 64 == 0 and not stored["abc"].flags.owndata
    (entry,) = tmp_path.rglob("*.npz")
    five, six = (np.float64(value).tobytes() for value in (5, 6))
    entry.write_bytes(entry.read_bytes().replace(five, six))
    assert cache.cached_arrays("kind", "key", lambda: arrays)["abc"].max() == 5
    assert "damaged" in caplog.text


@pytest.mark.parametrize(("rows", "rank"), [(200, 20), (8, 8)])
def test_the_reduction_is_scikit_learns(rows, rank):
    matrix = sparse.random_array((rows, 500), density=0.05, rng=0, dtype=np.float32, format="csr")
    left, singular, _ = randomized_svd(matrix, rank, n_iter=4, random_state=0)
    assert np.allclose(reduced(matrix, rank), left * singular, atol=1e-5)
