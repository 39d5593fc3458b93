# The corpus branch on real subsets of its sources, which CI links into words/.
# They hold no fastText vectors.
branches: [conceptnet]
conceptnet:
  counts: corpus
  compared_cutoffs: [0.2, 0.3, 0.4, 0.5, 0.6, 0.7]
  text: words/sumpubmed-abstracts.tar.gz
  assertions: words/conceptnet-assertions-en-subset.csv.gz
  vectors:
    glove: words/glove.840B.300d-subset.txt.gz
    numberbatch: words/numberbatch-en-19.08-subset-4bit.txt.gz
    word2vec: words/word2vec-GoogleNews-300-subset.txt.gz
    fasttext: null
