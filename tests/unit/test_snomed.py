"""SNOMED CT in RF2."""

import shutil

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import semgauge
from semgauge import InputError, read_ontology
from semgauge.ontology.store import load_ontology
from semgauge.steps import parse_ontology
from vocabulary_writers import (
    INFERRED,
    POSSIBLY,
    REPLACED_BY,
    SAME_AS,
    STATED,
    SYNONYM,
    concept,
    description,
    link,
    parents_in,
    row,
    write_rf2,
)

ROOT, FINDING, HEART, INFARCT, ANGINA = (
    "138875005",
    "404684003",
    "56265001",
    "22298006",
    "194828000",
)
LIVE, RETIRED = [ROOT, FINDING, HEART, INFARCT, ANGINA], [f"10{n}0001" for n in range(6)]
TABLES = {
    "concepts": [*map(concept, LIVE), *(concept(one, active=0) for one in RETIRED)],
    "descriptions": [
        description(1, INFARCT, "Heart attack", SYNONYM),
        description(2, INFARCT, "infarto de miocardio (trastorno)", language="es"),
        description(3, INFARCT, "Myocardial infarction (disorder)"),
        description(4, INFARCT, "Coronary", SYNONYM, active=0),
        description(5, ANGINA, '"Tight chest (finding)'),
        description(6, HEART, "NA"),
    ],
    "definitions": [description(7, INFARCT, "Death of heart muscle.", "900000000000550004")],
    "links": [
        link(1, FINDING, ROOT),
        link(2, HEART, FINDING),
        link(3, INFARCT, HEART),
        link(4, ANGINA, HEART),
        link(5, ANGINA, FINDING),
        link(6, INFARCT, ANGINA, active=0),
        link(7, INFARCT, FINDING, kind="363698007"),
        link(8, INFARCT, ROOT, characteristic=STATED),
    ],
    "stated": [link(9, ANGINA, INFARCT, characteristic=STATED)],
    "history": [
        row("a", SAME_AS, RETIRED[0], INFARCT),
        row("b", REPLACED_BY, RETIRED[1], RETIRED[0]),
        row("c", REPLACED_BY, RETIRED[2], INFARCT),
        row("d", SAME_AS, RETIRED[2], ANGINA),
        row("e", POSSIBLY, RETIRED[3], INFARCT),
        row("f", SAME_AS, RETIRED[4], INFARCT, active=0),
        row("g", SAME_AS, ANGINA, INFARCT),
    ],
}
PARENTS = {FINDING: {ROOT}, HEART: {FINDING}, INFARCT: {HEART}, ANGINA: {HEART, FINDING}}


@pytest.fixture
def release(tmp_path):
    return write_rf2(tmp_path / "SnomedCT", **TABLES)


def zipped(folder):
    return shutil.make_archive(str(folder), "zip", folder.parent, folder.name)


@pytest.mark.parametrize("given_as", [str, zipped, lambda folder: list(folder.rglob("*.txt"))])
def test_a_release_has_its_active_concepts_inferred_parents_and_names(release, given_as):
    ontology = read_ontology(given_as(release))
    assert set(ontology.terms) == set(LIVE) and parents_in(ontology) == PARENTS
    assert ontology.labels == {
        INFARCT: "Myocardial infarction (disorder)",
        ANGINA: '"Tight chest (finding)',
        HEART: "NA",
    }
    assert ontology.synonyms == {INFARCT: ("Heart attack", "infarto de miocardio (trastorno)")}
    assert ontology.definitions == {INFARCT: "Death of heart muscle."}
    assert ontology.releases == ("SNOMED CT INT 20250101",) and not ontology.notices


def test_a_retired_id_maps_only_to_one_sure_successor(release):
    resolve = read_ontology(release).resolve
    assert [resolve(one) for one in RETIRED[:2]] == [(INFARCT, "replaced")] * 2
    assert [resolve(one) for one in RETIRED[2:]] == [(one, "obsolete") for one in RETIRED[2:]]
    assert resolve(ANGINA) == (ANGINA, "live")


def test_scores_whichever_way_the_ids_are_written(release):
    written = [f"SNOMEDCT_US:{INFARCT}", f"http://snomed.info/id/{INFARCT}", f"SCTID:{RETIRED[0]}"]
    gold = pd.DataFrame({"item": list("abcd"), "term": INFARCT})
    system = pd.DataFrame({"item": list("abcd"), "term": [*written, ANGINA]})
    found = semgauge.evaluate(release, gold, {"s": system}, metrics="jaccard")
    assert found.systems["f1"][0] == pytest.approx((3 + 3 / 5) / 4)
    assert read_ontology(release).resolve(f"OMIM:{INFARCT}").status == "unknown"


def test_only_one_view_and_the_needed_files_are_read(release):
    for view in ("Full", "Delta"):
        write_rf2(release, view, **TABLES)
    spare = [*release.glob("[FD]*/*/*.txt"), *release.rglob("*Stated*")]
    concrete = "Snapshot/Terminology/sct2_RelationshipConcreteValues_Snapshot_INT_20250101.txt"
    before = read_ontology(release)
    for path in [*spare, release / concrete]:
        path.write_text("not RF2")
    assert read_ontology(release) == before == read_ontology(zipped(release))
    assert read_ontology(release).origins == before.origins


@settings(max_examples=12)
@given(st.lists(st.booleans(), min_size=1, max_size=4), st.randoms(use_true_random=False))
def test_in_a_full_release_the_latest_row_counts(tmp_path_factory, states, random):
    dated = [{"date": 20200131 + 10_000 * n, "active": int(on)} for n, on in enumerate(states)]
    tables = {
        "concepts": [*map(concept, LIVE[:4]), *(concept(ANGINA, **when) for when in dated)],
        "descriptions": [description(1, HEART, f"of {d['date']}", date=d["date"]) for d in dated],
        "links": [*TABLES["links"][:4], *(link(9, INFARCT, ROOT, **when) for when in dated)],
    }
    for rows in tables.values():
        random.shuffle(rows)
    ontology = read_ontology(write_rf2(tmp_path_factory.mktemp("full"), "Full", **tables))
    assert (ANGINA in ontology.terms) == (ROOT in parents_in(ontology)[INFARCT]) == states[-1]
    assert ontology.labels[HEART] == f"of {dated[-1]['date']}"


def test_an_extension_adds_to_its_base_and_amends_it(release, tmp_path):
    extension = write_rf2(
        tmp_path / "extension",
        edition="GB1000000",
        concepts=[concept("11000000101"), concept("21000000107")],
        descriptions=[],
        links=[
            link(20, "11000000101", INFARCT),
            link(21, "21000000107", "11000000101"),
            link(5, ANGINA, FINDING, active=0, date=20240101),
        ],
    )
    added = {"11000000101": {INFARCT}, "21000000107": {"11000000101"}, ANGINA: {HEART}}
    for paths in ([release, extension], [extension, release], tmp_path):
        assert parents_in(ontology := read_ontology(paths)) == PARENTS | added
        assert not ontology.notices
    (doubt,) = read_ontology(extension).notices
    assert doubt.is_doubt and "base edition" in doubt.worded()[2]


@pytest.mark.parametrize("given_as", [str, zipped])
@pytest.mark.parametrize("table", ["Concept", "Description", "Relationship"])
def test_a_missing_file_is_named(release, table, given_as):
    next(release.rglob(f"sct2_{table}_*")).unlink()
    with pytest.raises(InputError, match=rf"lacks sct2_{table}_Snapshot\*\.txt\. "):
        read_ontology(given_as(release))


def test_missing_history_is_said(release, caplog):
    assert read_ontology(release / "Snapshot/Terminology").resolve(RETIRED[0]).status == "obsolete"
    assert "lacks der2_cRefset_Association" in caplog.text


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-40], "row of 8 .* cut short"),
        (lambda text: text.replace(INFERRED, "9E+17"), "spreadsheet"),
        (lambda text: text.replace("sourceId", "source"), "not RF2"),
        (lambda text: text.partition("\n")[0], "no active, inferred is-a row"),
        (lambda text: "", "not RF2"),
    ],
)
def test_a_damaged_file_is_refused(release, damage, message):
    path = next(release.rglob("sct2_Relationship_*"))
    path.write_text(damage(path.read_text()))
    with pytest.raises(InputError, match=message):
        read_ontology(release)


def test_what_is_no_whole_release_is_refused(release, tmp_path, write):
    concepts = next(release.rglob("sct2_Concept_*"))
    for path, message in {
        write_rf2(tmp_path / "delta", "Delta", **TABLES): "only changes",
        concepts: "lacks sct2_Description_Snapshot.* and sct2_Relationship",
        write("concepts.txt", concepts.read_bytes()): "one file of a SNOMED CT release",
        write("other/notes.txt", "").parent: "a folder with no release",
    }.items():
        with pytest.raises(InputError, match=message):
            read_ontology(path)


def test_the_workflow_stores_a_release_with_its_prefixes(release, tmp_path):
    parse_ontology.run(sources=[release], ontology=tmp_path / "o.json", prefix={"": "SCTID"})
    stored = load_ontology(tmp_path / "o.json")
    for written in (INFARCT, f"SCTID:{INFARCT}", f"SNOMEDCT:{INFARCT}"):
        assert stored.resolve(written) == (f"SCTID:{INFARCT}", "live")
