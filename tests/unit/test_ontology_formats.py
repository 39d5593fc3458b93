import bz2
import gzip
import io
import json
import lzma
import zipfile

import networkx as nx
import pytest

from helpers import TOY
from semgauge import InputError, read_ontology
from semgauge.ontology.store import load_ontology, save_ontology

OBO = "http://purl.obolibrary.org/obo/"
IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
OWL = "http://www.w3.org/2002/07/owl#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"

# One ontology in six formats: 2 is_a 1, 3 part_of 2, and 4 was replaced by 2.
FORMATS = {
    "obo": """[Term]\nid: X:1\nname: limb\n
[Term]\nid: X:2\nname: arm\nalt_id: X:9\nsynonym: "brachium" EXACT []\nis_a: X:1 ! limb\n
[Term]\nid: X:3\nname: hand\nrelationship: part_of X:2\n
[Term]\nid: X:4\nis_obsolete: true\nreplaced_by: X:2\n""",
    "json": json.dumps({"graphs": [{
        "nodes": [
            {"id": f"{OBO}X_1", "lbl": "limb", "type": "CLASS"},
            {"id": f"{OBO}X_2", "lbl": "arm", "type": "CLASS", "meta": {
                "synonyms": [{"pred": "hasExactSynonym", "val": "brachium"}],
                "basicPropertyValues": [{"pred": f"{IN_OWL}hasAlternativeId", "val": "X:9"}]}},
            {"id": f"{OBO}X_3", "lbl": "hand", "type": "CLASS"},
            {"id": f"{OBO}X_4", "type": "CLASS", "meta": {"deprecated": True,
                "basicPropertyValues": [{"pred": f"{OBO}IAO_0100001", "val": "X:2"}]}},
        ],
        "edges": [
            {"sub": f"{OBO}X_2", "pred": "is_a", "obj": f"{OBO}X_1"},
            {"sub": f"{OBO}X_3", "pred": f"{OBO}BFO_0000050", "obj": f"{OBO}X_2"},
        ]}]}),
    "ttl": f"""@prefix : <{OBO}> . @prefix owl: <{OWL}> . @prefix rdfs: <{RDFS}> .
:X_1 a owl:Class ; rdfs:label "limb"@en, "Glied"@de .
:X_2 a owl:Class ; rdfs:label "arm" ; rdfs:subClassOf :X_1 ;
    <{IN_OWL}hasExactSynonym> "brachium" ; <{IN_OWL}hasAlternativeId> "X:9" .
:X_3 a owl:Class ; rdfs:label "hand" ;
    rdfs:subClassOf [ a owl:Restriction ; owl:onProperty :BFO_0000050 ; owl:someValuesFrom :X_2 ] .
:X_4 a owl:Class ; owl:deprecated true ; :IAO_0100001 :X_2 .""",
    "rdf": f"""<?xml version="1.0"?>
<!DOCTYPE rdf:RDF [<!ENTITY obo "{OBO}">]>
<rdf:RDF xmlns:rdf="{RDF}" xmlns:owl="{OWL}" xmlns:rdfs="{RDFS}"
  xmlns:o="{IN_OWL}" xmlns:obo="{OBO}">
<owl:Class rdf:about="&obo;X_1"><rdfs:label>limb</rdfs:label></owl:Class>
<owl:Class rdf:about="&obo;X_2"><rdfs:label>arm</rdfs:label>
  <rdfs:subClassOf rdf:resource="&obo;X_1"/><o:hasExactSynonym>brachium</o:hasExactSynonym>
  <o:hasAlternativeId>X:9</o:hasAlternativeId></owl:Class>
<owl:Class rdf:about="&obo;X_3"><rdfs:label>hand</rdfs:label><rdfs:subClassOf><owl:Restriction>
  <owl:onProperty rdf:resource="&obo;BFO_0000050"/><owl:someValuesFrom rdf:resource="&obo;X_2"/>
  </owl:Restriction></rdfs:subClassOf></owl:Class>
<owl:Class rdf:about="&obo;X_4"><owl:deprecated>true</owl:deprecated>
  <obo:IAO_0100001>X:2</obo:IAO_0100001></owl:Class>
</rdf:RDF>""",
    "ofn": f"""Prefix(:=<{OBO}>) Prefix(rdfs:=<{RDFS}>) Prefix(owl:=<{OWL}>)
Ontology(<{OBO}x.owl> Import(<http://127.0.0.1:1/never-fetched.owl>)
Declaration(Class(:X_1)) Declaration(Class(:X_2)) Declaration(Class(:X_3)) Declaration(Class(:X_4))
AnnotationAssertion(rdfs:label :X_1 "limb") AnnotationAssertion(rdfs:label :X_2 "arm")
AnnotationAssertion(rdfs:label :X_3 "hand") AnnotationAssertion(owl:deprecated :X_4 "true")
AnnotationAssertion(<{IN_OWL}hasExactSynonym> :X_2 "brachium")
AnnotationAssertion(<{IN_OWL}hasAlternativeId> :X_2 "X:9")
AnnotationAssertion(:IAO_0100001 :X_4 "X:2")
SubClassOf(:X_2 :X_1) SubClassOf(:X_3 ObjectSomeValuesFrom(:BFO_0000050 :X_2)))""",
    "owx": f'<?xml version="1.0"?><Ontology xmlns="{OWL}">'
    + "".join(f'<Declaration><Class IRI="{OBO}X_{n}"/></Declaration>' for n in "1234")
    + "".join(
        f'<AnnotationAssertion><AnnotationProperty IRI="{key}"/><IRI>{OBO}X_{n}</IRI>'
        f"<Literal>{value}</Literal></AnnotationAssertion>"
        for n, key, value in [
            (1, f"{RDFS}label", "limb"), (2, f"{RDFS}label", "arm"), (3, f"{RDFS}label", "hand"),
            (2, f"{IN_OWL}hasExactSynonym", "brachium"), (2, f"{IN_OWL}hasAlternativeId", "X:9"),
            (4, f"{OWL}deprecated", "true"), (4, f"{OBO}IAO_0100001", "X:2"),
        ]
    )
    + f'<SubClassOf><Class IRI="{OBO}X_2"/><Class IRI="{OBO}X_1"/></SubClassOf>'
    + f'<SubClassOf><Class IRI="{OBO}X_3"/><ObjectSomeValuesFrom>'
    + f'<ObjectProperty IRI="{OBO}BFO_0000050"/><Class IRI="{OBO}X_2"/>'
    + "</ObjectSomeValuesFrom></SubClassOf></Ontology>",
}  # fmt: skip


@pytest.mark.parametrize("syntax", FORMATS)
def test_every_format_gives_the_same_ontology_whatever_its_name(write, syntax):
    ontology = read_ontology(write("any.owl", FORMATS[syntax]))
    assert ontology.labels == {"X:1": "limb", "X:2": "arm", "X:3": "hand"}
    assert ontology.edges == (("X:2", "is_a", "X:1"), ("X:3", "part_of", "X:2"))
    assert ontology.synonyms == {"X:2": ("brachium",)}
    assert ontology.resolve("X:9") == ("X:2", "alternative")
    assert ontology.resolve("X:4") == ("X:2", "replaced")


def zipped(data):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("__MACOSX/._toy.obo", b"\0\5\26\7")
        archive.writestr("toy.obo", data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("gz", gzip.compress), ("bz2", bz2.compress), ("xz", lzma.compress), ("zip", zipped)],
)
def test_compressed_files_read_and_cut_ones_are_refused(write, toy, suffix, pack):
    data = pack(TOY.encode())
    assert read_ontology(write(f"toy.obo.{suffix}", data)) == toy
    with pytest.raises(InputError, match=r"cut\.obo"):
        read_ontology(write(f"cut.obo.{suffix}", data[:-20]))


@pytest.mark.parametrize("syntax", ["json", "rdf", "ofn", "owx"])
def test_a_file_that_stops_early_is_refused(write, syntax):
    with pytest.raises(InputError):
        read_ontology(write("cut.owl", FORMATS[syntax][:-12]))


def test_the_order_of_terms_does_not_matter(write, toy):
    header, *stanzas = TOY.split("\n\n")
    assert read_ontology(write("reversed.obo", "\n\n".join([header, *stanzas[::-1]]))) == toy


def test_files_combine(write, toy_file):
    extra = write("extra.obo", "[Term]\nid: U:1\nname: you\nis_a: T:B\n")
    graph = read_ontology([toy_file, extra]).graph
    assert nx.descendants(graph, "U:1") == {"T:B", "T:A", "T:R"}
    assert list(graph["U:1"]["T:B"]) == ["is_a"]


@pytest.mark.parametrize("spelling", ["X:2", "X_2", f"{OBO}X_2", f"<{OBO}X_2>", " x:2 "])
def test_spellings_of_an_id_are_one_term(write, spelling):
    assert read_ontology(write("x.obo", FORMATS["obo"])).resolve(spelling) == ("X:2", "live")


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('<!DOCTYPE a [<!ENTITY e SYSTEM "other.xml">]><rdf:RDF>&e;</rdf:RDF>', "external"),
        (f'<!DOCTYPE a [<!ENTITY e "{"x" * 200}"><!ENTITY f "{"&e;" * 10}">]><a/>', "limit"),
        ('<Ontology xmlns="x">' + "<a>" * 300 + "</a>" * 300 + "</Ontology>", "nested"),
        ("Ontology(" + "A(" * 300 + ")" * 301, "nested"),
        ('{"graphs": ' + "[" * 100_000, "nested"),
        ("item\tterm\n", "not an ontology"),
        ("", "not an ontology"),
        ("[Term]\nname: nameless\n", "line 1"),
    ],
    ids=lambda value: value[:12],
)
def test_unusable_files_get_a_clear_error(write, document, message):
    with pytest.raises(InputError, match=message):
        read_ontology(write("bad.owl", document))


def test_the_parsed_form_is_read_back_whole(tmp_path, fish):
    save_ontology(tmp_path / "ontology.json", fish)
    assert load_ontology(tmp_path / "ontology.json") == fish
