# Put in your own files, then run `semgauge run --cores all` in this folder.
# Whatever is left out keeps its default.

# OBO, OBO Graphs JSON or OWL, plain or compressed. A list combines several.
ontology: ontology.obo

# Annotations are tables with the columns `item` and `term`, or files or folders of spans.
gold: gold.tsv

# The programs to score, under any names.
systems:
  my_system: my_system.tsv

# People who annotated the same items. With them, the metrics are tested on near misses and by
# the random forests. Delete these lines if there are none.
curators:
  first: curator1.tsv
  second: curator2.tsv
  third: curator3.tsv

# A few words for the page's reader, on the data and on each system or curator.
# descriptions: {gold: 200 discharge notes, item: one note, my_system: a dictionary tagger}

# Whose agreement to measure.
# rounds: {everyone: [first, second, third]}

# Pairs of terms that people rated, with the columns term1, term2 and rating.
# ratings: ratings.tsv

# Headings, if yours are unusual.
# columns: {item: sentence, term: code}

# What the classical metrics follow upward, such as [is_a, part_of].
relations: [is_a]

evaluation:
  metrics: [jaccard, exact, lin, wang, cosine, fused]  # the report ranks by the first

branches: [ontologies]
seed: 1
