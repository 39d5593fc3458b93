# The example's settings. All of its data are made up; see README.md in this folder.

title: semgauge on made-up example data
ontology: ./anatomy.obo
gold: ./gold.tsv
curators:
  curator1: ./curator1.tsv
  curator2: ./curator2.tsv
  curator3: ./curator3.tsv
systems:
  tagger: ./system_tagger.tsv
  dictionary: ./system_dictionary.tsv
descriptions:
  gold: made-up characters of fishes. A character is a trait that varies among species
  item: one state of a character
  systems: two made-up programs
rounds:
  curators: [curator1, curator2, curator3]
ratings: ./ratings.tsv

embeddings:
  paper: {dimensions: 32}
forest:
  trees: 20
  folds: 5
  alphas: [0, 0.25, 0.5, 0.75, 1]
tests:
  extra_seeds: 1
  stability_in_default_run: true

conceptnet:
  counts: both
  neighbours: 25
  shards: 2
  text: ./words/abstracts
  assertions: ./words/assertions.csv
  vectors:
    glove: ./words/glove.txt
    numberbatch: ./words/numberbatch.txt
    word2vec: ./words/word2vec.txt
    fasttext: ./words/fasttext.vec
