# Every setting, at its default: both papers on their published data. See docs/settings.md.
# A source is a local path, or a `url` with its `sha256`.

seed: 1
branches: [ontologies, conceptnet]
title: semgauge report
# A folder that is searched for each download first. SEMGAUGE_MIRROR is used if this is null.
mirror: null

# ---- Ontologies ----------------------------------------------------------------------------

# What the classical metrics follow upward: relation names, or [all].
relations: [is_a]
# Count the genus of a logical definition as a parent.
genus: false
# Id prefixes to rewrite, such as {MSH: MESH}.
prefix: {}
# For the metrics that need one: a model's name on Hugging Face, or a folder. null is MiniLM.
encoder: null
# Permutations in a paired test, and bootstrap resamples in the tests of metrics.
resamples: 2000

# Metrics of your own, by name: a table of term1, term2 and score, or FILE.py:FUNCTION.
own_metrics: {}

# Node2Vec embeddings. Any other takes the keys that it leaves out from `paper`, or else has
# `vectors`, a source of vectors from another tool.
embeddings:
  paper:
    p: 0.5                # return parameter
    q: 2                  # in-out parameter
    walks_per_term: 100
    walk_length: 5        # in terms, the first included
    relations: [is_a]
    directed: false       # true walks from child to parent only
    trainer: skipgram     # or adam
    dimensions: 128
    epochs: 2
    unit_length: false
    window: 5             # skipgram only
    negatives: 5          # skipgram only
    batch_size: 50        # adam only
    learning_rate: 0.001  # adam only
    in_default_run: true
  paper_adam:             # built by `snakemake paper_adam`
    trainer: adam
    in_default_run: false
  all:                    # a fair rival in the tests of metrics; it gets no forests
    {relations: [all], p: 1, q: 1, walks_per_term: 10, walk_length: 20, epochs: 1, in_default_run: false}

# A grid over any keys of an embedding, such as {p: [0.5, 2], walk_length: [5, 20]}. The point whose
# vectors do best on near misses, by this metric, becomes the embedding `swept`.
sweep: {}
sweep_metric: cosine

# The paper's random forest test.
forest:
  metrics: [dot, cosine, euclidean, manhattan, minkowski, jaccard]
  curators: [NR--WD_38484, NR--AD_40674, NR--NI_40676]  # null for all; [] for no forests
  colon_ids_only: true    # like the paper, overlook Phenoscape ids spelt UBERON_0000001
  max_observations: 3000  # of more, a seeded sample: time grows with rows times gold terms
  trees: 100
  folds: 10
  folds_per_job: 10
  alphas: [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1]

# Tests of the metrics themselves.
tests:
  metrics: [all]          # all, with your own, but those that need the extra `encoder`
  embeddings: [all]       # by name; tested beside those of the default run
  damage_replicates: 20
  extra_seeds: 2          # per embedding, for the stability test
  stability_in_default_run: false  # otherwise built by `snakemake stability`

# The study's one protocol, as for `semgauge evaluate`. docs/options.md says which parts apply what.
evaluation:
  metrics: [jaccard, exact, lin, wang, cosine, fused, fused2]  # the report ranks by the first
  embedding: paper
  information: intrinsic  # or gold, to take information content from the gold standard's counts
  # `make manual` writes the rest of this section.
  # Follow the scorer of a shared task or a benchmark. All but hunflair2 fix the metric. One of
  # craft, cafa, hunflair2, biotope.
  preset: null
  # The documents, to check offsets and show context. A source.
  text: null
  # Score whole statements: Phenoscape rows, relations, or --slot columns.
  statements: false
  # A column that holds one slot of a statement.
  slot: []
  # The two arguments of a relation may be swapped.
  undirected: false
  # Add each term's ancestors, less the roots: hierarchical F1, under exact.
  ancestors: false
  # Score the spans alone.
  ignore_terms: false
  # document scores each document's distinct terms. The default is mention, if every file has spans.
  # One of mention, document.
  level: null
  # Keep only annotations of this type.
  type: []
  # Keep only rows with one of these values, in files that have the column.
  where: {}
  # Keep only terms at or below this one.
  under: []
  # match: polarity must agree. drop: leave negated rows out. ignore: all is affirmed. auto: match
  # if every file states polarity, or else drop. One of auto, match, drop, ignore.
  negation: auto
  # Keep predictions with at least this score.
  threshold: null
  # Keep the first K predictions per item or span.
  top: null
  # Which items count: those of either side, the gold standard's, those that the system lists, or
  # those in a file. One of all, gold, predicted, or a source.
  items: all
  # all: each id of a gold mention must be found. any: they are alternatives, and the best one
  # counts. One of all, any.
  gold_ids: all
  # What a predicted mention with no id is: left out, or a wrong prediction. One of drop, wrong.
  unlinked: drop
  # What boundaries earn. weighted: the share of characters in common. strict: 1 if they are equal.
  # overlap: 1 if they share any. One of weighted, strict, overlap.
  spans: weighted
  # With strict spans, the boundaries may be off by this many characters in all.
  tolerance: 0
  # A pair earns nothing unless its types agree.
  match_type: false
  # For cafa: as its -prop. The default is max. One of max, fill.
  propagate: null
  # For cafa: information accretion, as its -ia. A source.
  weights: null
  # best: each annotation takes its best partner. one_to_one: the pairing with the most credit.
  # auto: the first for items, and the second for spans. One of auto, best, one_to_one.
  matching: auto
  # micro: over annotations. macro: over items. macro_pr: the F1 of the items' mean precision and
  # mean recall. concept: the same over terms. One of micro, macro, macro_pr, concept.
  average: micro
  # Add a measure: map, precision_at_K for any K, or iou.
  measure: []
  # Also score per type, term, branch of the ontology or column of the gold standard; or, with
  # --train, for seen and unseen terms.
  by: []
  # How far below the roots --by branch splits. auto descends until the gold standard really splits.
  branch_depth: 1
  # The training annotations, for --by seen. A source.
  train: null
  # Make an error of every notice that is marked serious.
  strict: false
  # If a file may have been misread: give the score with that doubt, or stop. One of warn, error.
  doubts: warn
  # Write only ids, the ontology's names, the names of items, systems and types, the values of --by,
  # and numbers.
  no_text: false
  # Of the main table. text, markdown and latex are rounded, with the main columns only. Without it,
  # a terminal gets a table that fits its width. One of tsv, text, markdown, latex, json.
  format: tsv

# What the page tells its reader: of the `gold` standard, of an `item`, of the `systems` or the
# `curators` together, and of each by its name. These are dropped with what they describe.
descriptions:
  gold: >-
    203 characters from studies of vertebrate evolution. A character is a trait that varies among
    species, such as the shape of a tooth. Three Phenoscape curators agreed on the gold standard
    (Dahdul et al. 2018). Its statements join an entity, which is a part of the body, to a quality
  item: >-
    one state of a character, such as "conical" for the shape of a tooth. The states of one
    character are not independent, so intervals and tests take them together, as a group
  systems: >-
    seven runs of one program, Semantic CharaParser. They differ in the terms that curators had
    added to its ontologies. UBERON lacks those terms, so they are among the unknown ids
  curators: >-
    three people, in two rounds each. In the naive round (NR) they had only the text, and in the
    knowledge round (KR) outside sources too. They made the gold standard, which favours them
  NR--WD_38484: Curator WD, naive round
  NR--AD_40674: Curator AD, naive round
  NR--NI_40676: Curator NI, naive round
  KR--WD_40717: Curator WD, knowledge round
  KR--AD_40718: Curator AD, knowledge round
  KR--NI_40716: Curator NI, knowledge round
  Transformed_NR--CP_38484: Semantic CharaParser, with WD's terms of the naive round
  Transformed_NR--CP_40674: Semantic CharaParser, with AD's terms of the naive round
  Transformed_NR--CP_40676: Semantic CharaParser, with NI's terms of the naive round
  Transformed_KR--CP_40717: Semantic CharaParser, with WD's terms of the knowledge round
  Transformed_KR--CP_40718: Semantic CharaParser, with AD's terms of the knowledge round
  Transformed_KR--CP_40716: Semantic CharaParser, with NI's terms of the knowledge round
  Transformed_CP_best: Semantic CharaParser, with all the added terms merged

# Groups of curators or systems whose agreement is measured. Dropped with those curators.
rounds:
  naive: [NR--WD_38484, NR--AD_40674, NR--NI_40676]
  knowledge: [KR--WD_40717, KR--AD_40718, KR--NI_40716]

# Whole entity-quality statements. An overlay with its own `gold` drops these ontologies, and so
# the scoring; if you change `gold` in this file, set them to null.
statements:
  metrics: [jaccard, exact]
  ontologies:
    - url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/Ontologies/uberon.owl.zip
      sha256: 707aa1bd2a2eeb16de6838272f82532573817daef69b8e218460a4db35b03e22
    - url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/Ontologies/pato-simple.owl
      sha256: c79884ba809976ca483fcb9440ad6482cea55518b270d38ef49c1a2bfdc0a9e1
    - url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/Ontologies/bspo.owl
      sha256: 7d01e2c817f02751489781bb3d7b4a3c065dc793f5db04b63ea92dce07f637a3

# Columns that the values do not settle: any role of `--column`, or NAME:ROLE for one file.
# In a Phenoscape table, `term` picks Entity ID (the default), Quality ID or Related Entity ID.
columns:
  item: null
  term: null
layout: {}                # NAME: a known layout or a layout file, for `gold`, a curator or a system
sheet: null               # of a workbook

# A table of term1, term2 and rating, for the test against human ratings.
ratings: null

# One source or a list. This is UBERON 2015-05-25, with which the gold standard was made.
ontology:
  url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/Ontologies/uberon.owl.zip
  sha256: 707aa1bd2a2eeb16de6838272f82532573817daef69b8e218460a4db35b03e22

# Dahdul et al. (2018). An overlay with another gold standard drops their curators and systems.
gold:
  url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/GS_Dataset.tsv
  sha256: 59d31bc849283fbe02866c2b14775eed8986ed4e541de9f5e328890d1e254c9a

# People who annotated the same items: three curators, in the naive and the knowledge round.
curators:
  NR--WD_38484:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/NR--WD_38484.tsv
    sha256: 8034bf6a2260fc274770e144abac2b6487ea67791dbf4ce7c078e1addaad3d39
  NR--AD_40674:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/NR--AD_40674.tsv
    sha256: f638b7933fe5f292cf9a1d0243dfbb8a774b3767f4e9bd855d010b61ed8b9dd2
  NR--NI_40676:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/NR--NI_40676.tsv
    sha256: be320d166782f4636c2cf7c92e6d31d6c46014ba7790a0a5f0a3068d2ccbee64
  KR--WD_40717:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/KR--WD_40717.tsv
    sha256: 7b79a01cb5b51a66f26077ce4a46c0d8740833dda7df29afbc19342f3ba71144
  KR--AD_40718:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/KR--AD_40718.tsv
    sha256: 0abea0be2357eab8a91e192ddc737b2082906e2ab20e13c51b732284204a450f
  KR--NI_40716:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/KR--NI_40716.tsv
    sha256: 2a44b2c42f31af9a188a9bc36a776946976737ce0c89e8641264acd60aa2682d

# Programs to score: seven settings of Semantic CharaParser. A list of sources is one system's runs.
systems:
  Transformed_NR--CP_38484:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/Transformed_NR--CP_38484.tsv
    sha256: 66f7787572e8f8c1982ba31be55cb2abc46f6a162a04d2e0ce3cb6f03f7cb898
  Transformed_NR--CP_40674:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/Transformed_NR--CP_40674.tsv
    sha256: 38f1f7dc8a5adb8d64417b45ea77647c3fc9c9522ed8266039f5049e32ecc852
  Transformed_NR--CP_40676:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/Transformed_NR--CP_40676.tsv
    sha256: d395d6355ff8bd41df9190252492eb607f9d8d9becb7949b6567c4204fc69c55
  Transformed_KR--CP_40717:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/Transformed_KR--CP_40717.tsv
    sha256: 8c85a81341fe8beadc507039590fceb055ca640334b2b4ac0b3010d4e8c5aa85
  Transformed_KR--CP_40718:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/Transformed_KR--CP_40718.tsv
    sha256: 1b529c9ccd62db8a3242f1fcf124f69b12fe31e98650580af0b4c5afe10e051f
  Transformed_KR--CP_40716:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/Transformed_KR--CP_40716.tsv
    sha256: 3ffa9c94157395970204447ad6496a28268ee9831aa1551d79ec548f38cbf5be
  Transformed_CP_best:
    url: https://raw.githubusercontent.com/phenoscape/goldstandard/2a90e739eb96125aef6a42c07db39cf554a3b5bf/data/MappedAnnotations/Transformed_CP_best.tsv
    sha256: fc3c24c741c8178eab7415c1692c86fe3d5e03115991c4f69604cfcc00caec6b

# ---- Evidence ------------------------------------------------------------------------------

# The target `evidence`: the metrics on many ontologies. See docs/evidence.md.
evidence:
  metrics: [exact, jaccard, simgic, resnik, lin, jiang, wang, cosine, names, fused, fused2, encoder, fused2_encoder]
  embeddings: [all]       # by name
  tau_prior: half_normal:0.05
  simulated_annotators: 100  # in the test of usefulness, for a set that has no `systems`
  only: []                # names of sets; empty for all of them
  # A path that is not here is sought in the mirror. Failing that, its set is left out.
  ontologies:
    go:
      url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/GO/go-basic.zip
      sha256: 9320cffc26684a15172c482e5b6d7979f60047b44a40fa77dbee654dd65ab97a
    hpo:
      url: https://github.com/obophenotype/human-phenotype-ontology/releases/download/v2025-01-16/hp.obo
      sha256: 6b77de067eecc838319ce7650ed5bab0f92a502eabb160e6bc7c0238bc1548c5
    cl: evidence/cl/cl.obo.gz
    mesh: evidence/mesh/mesh.obo.gz
    mondo: evidence/mondo/mondo.obo.gz
    wordnet: evidence/wordnet/wordnet_nouns.obo.gz
  sets:                   # yours join these; null removes one
    hpo_omim_orphanet:
      ontology: hpo
      use: design
      recipe: hpo_omim_orphanet
      files:
        - &hpoa
          url: https://github.com/obophenotype/human-phenotype-ontology/releases/download/v2025-01-16/phenotype.hpoa
          sha256: 8180403e2f5de0d8f41890e587d95077ce7f8bb8228d5d7b29dd358b70f0938c
        - url: https://raw.githubusercontent.com/monarch-initiative/mondo/fad2512b4845f483fc1268cdf0bf7a8ef43697cb/src/ontology/mappings/mondo_exactmatch_omim.sssom.tsv
          sha256: 7dad9b7df2729c06f0bbfdc134ac4bf9982385a22a1cafe966e6942274c221d5
        - url: https://raw.githubusercontent.com/monarch-initiative/mondo/fad2512b4845f483fc1268cdf0bf7a8ef43697cb/src/ontology/mappings/mondo_exactmatch_orphanet.sssom.tsv
          sha256: 2f1dd7fc078d02852acd3bf8212437583eafe983477a07080bc68cb2f7b11836
    go_process:
      ontology: go
      use: design
      recipe: go_process
      files: &gaf
        - &fly
          url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/GO/goa_fly.gaf.gz
          sha256: 26e464e395049e9f5528e5bfad3c411b02e2c9770194764df1f8d682b4113fae
        - &yeast
          url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/GO/goa_yeast.gaf.gz
          sha256: 2a4d0532c5a89ddfbf27e9c0dab0a06989731181397b56d9cb716e3f9422eaba
        - &coli
          url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/GO/ecocyc.gaf.gz
          sha256: 80b04b2f5dc3c449c209a57db0536623a132fbf1a258ea0a80672ce01f8486ef
    go_function: {ontology: go, recipe: go_function, files: *gaf}
    go_component: {ontology: go, recipe: go_component, files: *gaf}
    mondo_same_gene: {ontology: mondo, annotations: evidence/mondo/mondo_same_gene.tsv}
    hpo_gsc: {ontology: hpo, annotations: evidence/hpo/hpo_gsc.tsv}
    cl_same_label: {ontology: cl, annotations: evidence/cl/cl_same_label.tsv}

    hpo_ehr_relb: {ontology: hpo, use: design, stratum: ehr_relb, ratings: human_judgements/ehr_relb_hpo.tsv}
    mondo_ehr_relb: {ontology: mondo, use: design, stratum: ehr_relb, ratings: evidence/mondo/mondo_ehr_relb.tsv}
    wordnet_agirre201: {ontology: wordnet, use: design, ratings: evidence/wordnet/wordnet_agirre201.tsv}
    wordnet_mturk771: {ontology: wordnet, use: design, ratings: evidence/wordnet/wordnet_mturk771.tsv}
    wordnet_simlex665: {ontology: wordnet, ratings: evidence/wordnet/wordnet_simlex665.tsv}
    mesh_umnsrs_similarity: {ontology: mesh, stratum: umnsrs, ratings: evidence/mesh/mesh_umnsrs_similarity.tsv}
    mesh_umnsrs_relatedness: {ontology: mesh, stratum: umnsrs, ratings: evidence/mesh/mesh_umnsrs_relatedness.tsv}

    hpo_opposites_design: {ontology: hpo, use: design, opposites: evidence/hpo/hpo_opposites.tsv}
    hpo_opposites_confirm: {ontology: hpo, opposites: evidence/hpo/hpo_opposites.tsv}

    hpo_patients_confirm: &patients
      ontology: hpo
      stratum: hpo_patients
      cases: evidence/hpo/hpo_patients.tsv
      targets: *hpoa
      where: {aspect: [P]}
      target_prefix: [OMIM]
    hpo_patients_design: {<<: *patients, use: design}

    ppi_ec1: &proteins
      ontology: go
      stratum: protein_pairs
      published: [BMA Resnik, BMA Seco, GIC Resnik, GIC Seco]
      circular: {evidence: [IEA, IPI]}
      rating: Interaction
      targets: *coli
      set_ratings:
        url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/Data%20Sets/PPI_EC1.csv
        sha256: 69c9d189fe0399ef295bbc18f145887a40d82a68779316a141d13daee9f2b706
    ppi_dm1:
      <<: *proteins
      targets: *fly
      set_ratings:
        url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/Data%20Sets/PPI_DM1.csv
        sha256: 3028f8590a0de72495573ed351c9a0897e9ad0c0c599fcf316f8ee879139c291
    ppi_sc1:
      <<: *proteins
      targets: *yeast
      set_ratings:
        url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/Data%20Sets/PPI_SC1.csv
        sha256: a0b631e9abe3789006f55fae0d576e59240ea73a1429cedf75b4aaadf195669f
    mf_ec1:
      <<: *proteins
      rating: Sim(Pfam)
      targets: *coli
      set_ratings:
        url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/Data%20Sets/MF_EC1.csv
        sha256: e0fd248ebdcec909ff2413989bc1e191290242ae1ca352c406daa65c3f0e041b
    mf_dm1:
      <<: *proteins
      rating: Sim(Pfam)
      targets: *fly
      set_ratings:
        url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/Data%20Sets/MF_DM1.csv
        sha256: 0a3663546e924889a741a6bc1985d623c7944a1cd7bd630f0e7f9464b92ce769
    mf_sc1:
      <<: *proteins
      rating: Sim(Pfam)
      targets: *yeast
      set_ratings:
        url: https://raw.githubusercontent.com/liseda-lab/kgsim-benchmark/3d816e5df6ed96a76a8f828141d9ae808cb49f1e/Data%20Sets/MF_SC1.csv
        sha256: dac63bd84761bf561295617fe981dbde6f133e796d05c1037546c2b49edac09b

# ---- ConceptNet ----------------------------------------------------------------------------

conceptnet:
  # published: the paper's counts. corpus: counts built from the sources below, about 6 GB.
  # both: the published ones, and the corpus's under results/conceptnet/corpus/.
  counts: published

  # From counts to a posterior. With both null, the published counts get the paper's rules, and a
  # corpus's get exact, less any table with an empty row or column. A written value applies to both.
  effect: null            # bootstrap (the paper's), delta or exact
  zero_cells: null        # paper, add_one, add_half or drop
  tau_prior: half_normal:0.5
  mu_prior: uniform       # or normal:MEAN,SD
  compared_priors:
    - Half Normal (1.0)
    - Half Normal (0.5)
    - log Normal (1.0)
    - log Normal (0.5)
    - Gamma (1.0)
    - Gamma (0.5)

  # From text to counts.
  language: en            # ConceptNet's code, as in /c/en/
  stop_words: null        # a source with a word per line; null is a built-in list, for en only
  tokens: null            # letters, or words to keep IL-6 and p53 whole; null is letters for en only
  neighbours: 100         # per root and set of vectors
  neighbours_from: [word2vec, glove, fasttext]
  shards: 4               # search jobs per set of vectors
  scored_by: [glove, numberbatch]  # the two sets of vectors whose cosines are compared
  cutoff: 0.5             # or one for each, such as {glove: 0.5, numberbatch: 0.3}
  compared_cutoffs: []    # each as for cutoff; gives a table and a figure of how mu and tau move
  direction: either       # forward: the edge runs from root to neighbour; or backward
  # The paper's 30, which leave out RelatedTo; or [all].
  relations: [
    Antonym, AtLocation, CapableOf, Causes, CausesDesire, CreatedBy, DefinedAs, DerivedFrom,
    Desires, DistinctFrom, EtymologicallyDerivedFrom, EtymologicallyRelatedTo, FormOf, HasA,
    HasContext, HasFirstSubevent, HasLastSubevent, HasPrerequisite, HasProperty, HasSubevent, IsA,
    LocatedNear, MadeOf, MannerOf, MotivatedByGoal, PartOf, ReceivesAction, SimilarTo, Synonym,
    UsedFor,
  ]

  # The paper names no releases, so these are choices. Some publishers give no checksum.
  text:                   # SumPubMed, or any folder or archive of .txt files or PubMed's XML
    url: https://github.com/vgupta123/sumpubmed/archive/c190db237ba5b8c01efd247e45d13cf0c8162842.tar.gz
  assertions:
    url: https://s3.amazonaws.com/conceptnet/downloads/2019/edges/conceptnet-assertions-5.7.0.csv.gz
    sha256: accd65fe94038584295574ddc26e1500c1919c8c4532bf771811cafd0948af7e
  vectors:                # under any names; null removes one
    glove:
      url: https://nlp.stanford.edu/data/glove.840B.300d.zip
      sha256: c06db255e65095393609f19a4cfca20bf3a71e20cc53e892aafa490347e3849f
      member: glove.840B.300d.txt
    numberbatch:
      url: https://conceptnet.s3.amazonaws.com/downloads/2019/numberbatch/numberbatch-en-19.08.txt.gz
    word2vec:
      url: https://github.com/piskvorky/gensim-data/releases/download/word2vec-google-news-300/word2vec-google-news-300.gz
      md5: a5e5354d40acb95f9ec66d5977d140ef
    fasttext:
      url: https://dl.fbaipublicfiles.com/fasttext/vectors-english/wiki-news-300d-1M.vec.zip
