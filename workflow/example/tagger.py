"""A small annotator: python tagger.py ONTOLOGY TEXTS SHORTEST prints the labels that it finds."""

import csv
import sys
from pathlib import Path

import semgauge

ontology, texts, shortest = sys.argv[1:]
labels = semgauge.read_ontology(ontology).labels
with Path(texts).open(encoding="utf-8", newline="") as table:
    sentences = {row["item"]: row["text"].lower() for row in csv.DictReader(table, delimiter="\t")}

print("item\tterm")
for item, sentence in sentences.items():
    for term, label in labels.items():
        if len(label) >= int(shortest) and label in sentence:
            print(f"{item}\t{term}")
