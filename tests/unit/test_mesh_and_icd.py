"""MeSH's XML and trees, and the code lists of ICD."""

import gzip
import shutil

import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import semgauge
from semgauge import InputError, read_ontology
from semgauge.ontology.icd_codes import CLASSIFICATIONS
from vocabulary_writers import code_list, descriptor, mesh_xml, order_file, parents_in, supplement

CONCEPTS = """<ConceptList>
<Concept PreferredConceptYN="Y"><ScopeNote>Low mood.
  </ScopeNote><TermList><Term><String>Depressive Disorder</String></Term>
  <Term><String>Neurosis, Depressive</String></Term></TermList></Concept>
<Concept PreferredConceptYN="N"><TermList><Term><String>Melancholia</String></Term></TermList>
</Concept></ConceptList>"""
DESCRIPTORS = [
    descriptor("D003866", "Depressive Disorder", "F03.600.300", "C10.100", more=CONCEPTS),
    descriptor("D001523", "Mental Disorders", "F03"),
    descriptor("D019964", "Mood Disorders", "F03.600"),
    descriptor("D009422", "Brain &amp; Nerves", "C10"),
    descriptor("D005260", "Female"),
]
SUPPLEMENTS = [supplement("C000001", "A syndrome", "*D003866", "D009422", indexed_under="D001523")]
TEN = {
    "E119": "Type 2 diabetes mellitus without complications",
    "E1165": "Type 2 diabetes mellitus with hyperglycemia",
    "I10": "Essential (primary) hypertension",
    "S020XXA": "Fracture of vault of skull, initial encounter",
    "T360X1A": "Poisoning by penicillins, accidental, initial encounter",
    "W19XXXA": "Unspecified fall, initial encounter",
    "C441021": "Malignant neoplasm of skin of right upper eyelid",
    "V100XXA": "Pedal cycle driver injured",
}
NINE = {
    "0010": "Cholera due to vibrio cholerae",
    "0389": "Unspecified septicemia",
    "4019": "Unspecified essential hypertension",
    "486": "Pneumonia, organism unspecified",
    "9604": "Poisoning by tetracycline group",
    "V1000": "Personal history of malignant neoplasm",
    "E8497": "Accidents occurring in residential institution",
}
PROCEDURES = {"0010": "Implantation of agent", "9604": "Insertion of tube", "398": "Carotid body"}


def evaluated(ontology, gold, system):
    gold, system = (pd.DataFrame({"item": range(len(gold)), "term": t}) for t in (gold, system))
    return semgauge.evaluate(ontology, gold, {"s": system}, metrics="jaccard")


@pytest.fixture
def mesh(write):
    return [
        write("mesh/supp2025.gz", gzip.compress(mesh_xml("Supplemental", SUPPLEMENTS).encode())),
        write("mesh/desc2025.xml", mesh_xml("Descriptor", DESCRIPTORS)),
    ]


def test_mesh_has_its_trees_and_supplementary_concepts_under_their_headings(mesh):
    ontology = read_ontology(mesh)
    assert parents_in(ontology) == {
        "C000001": {"D003866", "D009422"},
        "D003866": {"D019964", "D009422"},
        "D019964": {"D001523"},
        "D001523": {"MeSH-F"},
        "D009422": {"MeSH-C"},
        "MeSH-C": {"MeSH"},
        "MeSH-F": {"MeSH"},
    }
    assert "D005260" in ontology.terms and not ontology.notices
    assert ontology.labels["D009422"] == "Brain & Nerves"
    assert ontology.synonyms == {"D003866": ("Neurosis, Depressive",)}
    assert ontology.related_synonyms == {"D003866": ("Melancholia",)}
    assert ontology.definitions == {"D003866": "Low mood."}
    assert read_ontology(mesh[0].parent) == ontology


def test_a_mesh_id_may_have_a_prefix_or_be_a_tree_number(mesh):
    written = ["MESH:D003866", "mesh:d003866", "http://id.nlm.nih.gov/mesh/D003866", "C10.100"]
    found = evaluated(mesh, ["D003866"] * 4 + ["MESH:D001523"], [*written, "D019964"])
    assert found.systems["f1"][0] == pytest.approx((4 + 3 / 4) / 5)
    assert not found.notices["serious"].any()
    pairs = semgauge.score_pairs(read_ontology(mesh), [("MESH:D001523", "D019964")])
    assert pairs["jaccard"][0] == 3 / 4


def test_parts_of_mesh_are_doubted_or_refused(mesh, write):
    with pytest.raises(InputError, match="Give the descriptors"):
        read_ontology(mesh[0])
    with pytest.raises(InputError, match="not well-formed"):
        read_ontology(write("cut.xml", mesh[1].read_text()[:-30]))
    part = write("part.xml", mesh_xml("Descriptor", DESCRIPTORS[:2]))
    ontology = read_ontology([part, mesh[0]])
    assert parents_in(ontology)["D003866"] == {"D001523", "MeSH-C"}
    assert [doubt.worded()[1] for doubt in ontology.notices] == ["D009422", "C10, F03.600"]


def test_the_trees_alone_go_by_their_numbers(write, mesh):
    trees = write("mtrees.bin", "Brain; Nerves;C10\nLow;C10.100\nMind;F03\n Low;F03.600\n")
    ontology = read_ontology(trees)
    assert parents_in(ontology)["C10.100"] == {"C10", "F03"}
    assert ontology.labels["C10"] == "Brain; Nerves"
    assert ontology.resolve("F03.600") == ("C10.100", "live")
    assert read_ontology([trees, *mesh]) == read_ontology(mesh)


@pytest.mark.parametrize(
    "text",
    [
        code_list(7, TEN),
        order_file(TEN),
        "code,title\n" + "".join(f'{code.lower()},"{name}"\n' for code, name in TEN.items()),
    ],
    ids=["codes", "order", "csv"],
)
def test_icd_10_has_the_hierarchy_that_its_codes_imply(write, text):
    ontology = read_ontology(write("list.txt", text))
    chains = [
        "E11.9 E11",
        "E11.65 E11.6 E11",
        "I10",
        "S02.0XXA S02.0 S02",
        "T36.0X1A T36.0X1 T36.0X T36.0 T36",
        "W19.XXXA W19",
        "C44.1021 C44.102 C44.10 C44.1 C44",
        "V10.0XXA V10.0 V10",
    ]
    assert parents_in(ontology) == {
        child: {parent}
        for chain in map(str.split, chains)
        for child, parent in zip(chain, [*chain[1:], "ICD-10-CM"], strict=True)
    }
    assert ontology.labels["S02.0XXA"] == TEN["S020XXA"] and not ontology.notices


def test_an_icd_code_is_the_same_with_or_without_its_dot(write):
    gold = ["E11.9", "s02.0xxa", "I10", "ICD10CM:E11.65", "E119"]
    system = ["e119", "S020XXA", "i10", "e1165", "e11.65"]
    found = evaluated(write("codes.txt", code_list(7, TEN)), gold, system)
    assert found.systems["f1"][0] == pytest.approx((4 + 2 / 5) / 5)
    assert not found.notices["serious"].any() and found.systems["doubts"][0] == 0


def test_icd_9_puts_the_dot_by_the_kind_of_code(write):
    diagnoses = read_ontology(write("a.txt", code_list(5, NINE)))
    procedures = read_ontology(write("b.txt", code_list(4, PROCEDURES)))
    dotted = ["001.0", "038.9", "401.9", "486", "960.4", "V10.00", "E849.7"]
    assert [diagnoses.resolve(code).term for code in NINE] == dotted
    assert [procedures.resolve(code).term for code in PROCEDURES] == ["00.10", "96.04", "39.8"]
    assert parents_in(diagnoses)["E849.7"] == {"E849"} and parents_in(diagnoses)["V10.0"] == {"V10"}
    assert parents_in(procedures)["96.0"] == {"96"} and diagnoses.resolve("486.").term == "486"
    assert {diagnoses.resolve(code).status for code in ("96.04", "38.9", "389")} == {"unknown"}
    assert not diagnoses.notices and not procedures.notices


def test_a_code_that_two_lists_share_is_never_guessed(write, tmp_path):
    write("cms/CMS32_DESC_LONG_DX.txt", code_list(5, NINE))
    write("cms/CMS32_DESC_LONG_SG.txt", code_list(4, PROCEDURES))
    write("cms/Readme.txt", "Version 32")
    both = shutil.make_archive(str(tmp_path / "cms"), "zip", tmp_path / "cms")
    found = evaluated(both, ["960.4", "96.04", "401.9"], ["96.04", "96.04", "4019"])
    assert found.systems["f1"][0] == pytest.approx(2 / 3)
    with pytest.raises(InputError, match=r"9604 may stand for 96\.04 or 960\.4"):
        evaluated(both, ["960.4"], ["9604"])

    revisions = [both, write("ten.txt", code_list(7, TEN))]
    gold, system = ["ICD9CM:V10.0", "ICD-10-CM:V100", "E11.9"], ["ICD10:V10.0"] * 2 + ["e119"]
    assert evaluated(revisions, gold, system).systems["f1"][0] == pytest.approx(2 / 3)
    with pytest.raises(InputError, match=r"ICD10CM:V10\.0 or ICD9CM:V10\.0"):
        evaluated(revisions, ["V10.0"], ["E11.9"])


def test_numbers_that_fit_two_classifications_raise_a_doubt_that_the_name_settles(write):
    text = "0010\tImplantation of agent\n9604\tInsertion of tube\n"
    (doubt,) = read_ontology(write("list.txt", text)).notices
    settled = read_ontology(write("list_SG.txt", text))
    assert doubt.is_doubt and not settled.notices and "96.04" in settled.terms


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (code_list(5, NINE) + "10 Cholera that lost its zeros\n", "line 8: 10 is no code"),
        (code_list(7, TEN) + "Total of codes\n", "line 9"),
        ("D003866\tDepressive Disorder\nD001523\tMental Disorders\n", "not an ontology"),
        ("0016070 Bypass Cerebral Ventricle\n0016071 Bypass Mastoid Sinus\n", "not an ontology"),
    ],
)
def test_other_lists_are_not_taken_for_icd(write, text, message):
    with pytest.raises(InputError, match=message):
        read_ontology(write("list.txt", text))


@given(
    st.sampled_from(CLASSIFICATIONS),
    st.sampled_from("09EV"),
    st.text("089", min_size=2, max_size=3),
)
def test_a_parent_is_a_shorter_code_of_the_same_category(kind, first, rest):
    assume(kind.fits(code := first + rest))
    category = kind.dotted(code).partition(".")[0]
    while parent := kind.parent(code):
        assert kind.fits(kind.dotted(parent)) and code.startswith(parent) and parent != code
        code = parent
    assert code == category
