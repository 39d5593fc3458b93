# Checks the settings after all overlays are merged. config.yaml explains each key.
# Every key under `properties` must be present, except in a source or a set, and no other may be.
# A key with a `default` came after format 1, so a config.yaml of that format may lack it.
$schema: https://json-schema.org/draft/2020-12/schema

$defs:
  count: {type: integer, minimum: 1, maximum: 1000000}
  flag: {type: boolean}
  names: {type: array, minItems: 1, uniqueItems: true, items: {type: string, minLength: 1}}
  heading: {type: [string, integer, array, "null"], minLength: 1, items: {type: [string, integer]}}
  several: {type: array, items: {type: [string, integer]}}
  conditions: {type: object, additionalProperties: {$ref: "#/$defs/names"}}
  file_name: {pattern: "^[A-Za-z][A-Za-z0-9_-]{0,60}$"}
  cutoff:  # one for both sets of vectors, or one for each by its name
    type: [number, object]
    exclusiveMinimum: -1
    exclusiveMaximum: 1
    additionalProperties: {type: number, exclusiveMinimum: -1, exclusiveMaximum: 1}

  any_source:
    minLength: 1
    additionalProperties: false
    properties:
      url: {type: string, pattern: "^https?://.+/[^/]+$"}
      path: {type: string, minLength: 1}
      sha256: {type: [string, "null"], pattern: "^[0-9a-fA-F]{64}$"}
      md5: {type: [string, "null"], pattern: "^[0-9a-fA-F]{32}$"}
      member: {type: [string, "null"]}
  source: {$ref: "#/$defs/any_source", type: [string, object]}
  optional_source: {$ref: "#/$defs/any_source", type: [string, object, "null"]}
  sources:
    $ref: "#/$defs/any_source"
    type: [string, object, array]
    minItems: 1
    items: {$ref: "#/$defs/source"}
  evidence_set:
    type: [object, "null"]
    additionalProperties: false
    properties:
      ontology: {$ref: "#/$defs/sources"}
      annotations: {$ref: "#/$defs/source"}
      ratings: {$ref: "#/$defs/source"}
      opposites: {$ref: "#/$defs/source"}
      cases: {$ref: "#/$defs/source"}
      set_ratings: {$ref: "#/$defs/source"}
      targets: {$ref: "#/$defs/source"}
      systems: {$ref: "#/$defs/annotators", type: object}
      where: {$ref: "#/$defs/conditions"}
      circular: {$ref: "#/$defs/conditions"}
      columns: {type: object, additionalProperties: {$ref: "#/$defs/heading"}}
      target_prefix: {$ref: "#/$defs/names"}
      rating: {type: string}
      published: {$ref: "#/$defs/names"}
      recipe: {enum: [go_process, go_function, go_component, hpo_omim_orphanet]}
      files: {type: array, minItems: 1, items: {$ref: "#/$defs/source"}}
      gold: {type: string}
      use: {enum: [design, confirm]}
      stratum: {type: string}
  annotators:
    type: [object, "null"]
    propertyNames: {minLength: 1, maxLength: 200}
    additionalProperties: {$ref: "#/$defs/source"}

  embedding:
    type: [object, "null"]
    additionalProperties: false
    properties:
      vectors: {$ref: "#/$defs/optional_source"}
      in_default_run: {$ref: "#/$defs/flag"}
      # The other keys are added from their fields in semgauge/embedding/settings.py.
  values: {type: array, minItems: 1, uniqueItems: true}

type: object
additionalProperties: false
properties:
  seed: {type: integer, minimum: 0, maximum: 2147483647}
  branches: {$ref: "#/$defs/names", items: {enum: [ontologies, conceptnet]}}
  title: {type: string}
  descriptions: {type: object, additionalProperties: {type: string}, default: {}}
  mirror: {type: [string, "null"]}
  relations: {$ref: "#/$defs/names"}
  genus: {$ref: "#/$defs/flag", default: false}
  prefix: {type: object, additionalProperties: {type: string}, default: {}}
  layout: {type: object, additionalProperties: {type: string}, default: {}}
  sheet: {type: [string, integer, "null"], default: null}
  encoder: {type: [string, "null"], default: null}
  resamples: {type: integer, minimum: 100, maximum: 100000}

  embeddings:
    type: object
    required: [paper]
    propertyNames: {$ref: "#/$defs/file_name"}
    additionalProperties: {$ref: "#/$defs/embedding"}
  sweep:  # each key of an embedding is added, as a list of its values
    type: [object, "null"]
    additionalProperties: false
    default: {}
  sweep_metric: {type: string, default: cosine}
  own_metrics: {type: object, additionalProperties: {type: string}, default: {}}

  forest:
    type: object
    additionalProperties: false
    properties:
      metrics: {$ref: "#/$defs/names"}
      curators: {type: [array, "null"], uniqueItems: true}
      colon_ids_only: {$ref: "#/$defs/flag"}
      max_observations: {type: integer, minimum: 10}
      trees: {$ref: "#/$defs/count"}
      folds: {type: integer, minimum: 2, maximum: 100}
      folds_per_job: {$ref: "#/$defs/count"}
      alphas:
        {type: array, minItems: 1, uniqueItems: true, items: {type: number, minimum: 0, maximum: 1}}

  tests:
    type: object
    additionalProperties: false
    properties:
      metrics: {$ref: "#/$defs/names"}
      embeddings: {$ref: "#/$defs/several", default: []}
      damage_replicates: {type: integer, minimum: 2, maximum: 1000}
      extra_seeds: {type: integer, minimum: 1, maximum: 100}
      stability_in_default_run: {$ref: "#/$defs/flag"}

  evaluation:
    type: object
    additionalProperties: false
    properties:
      metrics: {$ref: "#/$defs/names"}
      embedding: {type: string}
      information: {enum: [intrinsic, gold]}
      # The other keys are added from their fields in semgauge/protocol/options.py.

  statements:
    type: object
    additionalProperties: false
    default: {}
    properties:
      metrics: {$ref: "#/$defs/names", default: [jaccard, exact]}
      ontologies: {type: [array, "null"], items: {$ref: "#/$defs/source"}, default: null}

  evidence:
    type: object
    additionalProperties: false
    default: {}
    properties:
      metrics: {$ref: "#/$defs/names", default: [all, encoder, fused2_encoder]}
      embeddings: {type: array, items: {type: string}, default: []}
      tau_prior: {type: string, default: "half_normal:0.05"}
      simulated_annotators: {type: integer, minimum: 10, maximum: 300, default: 100}
      only: {type: array, items: {type: string}, default: []}
      ontologies:
        type: object
        propertyNames: {$ref: "#/$defs/file_name"}
        additionalProperties: {$ref: "#/$defs/sources"}
        default: {}
      sets:
        type: object
        propertyNames: {$ref: "#/$defs/file_name"}
        additionalProperties: {$ref: "#/$defs/evidence_set"}
        default: {}

  rounds:
    type: object
    additionalProperties: {$ref: "#/$defs/several", minItems: 2, uniqueItems: true}
    default: {}

  columns:
    type: object
    additionalProperties: {$ref: "#/$defs/heading"}

  ratings: {$ref: "#/$defs/optional_source"}
  ontology:
    $ref: "#/$defs/any_source"
    type: [string, object, array]
    minItems: 1
    items: {$ref: "#/$defs/source"}
  gold: {$ref: "#/$defs/optional_source"}
  curators: {$ref: "#/$defs/annotators"}
  systems:  # a list is of runs
    type: [object, "null"]
    propertyNames: {minLength: 1, maxLength: 200}
    additionalProperties: {$ref: "#/$defs/sources"}

  conceptnet:
    type: object
    additionalProperties: false
    properties:
      counts: {enum: [published, corpus, both]}
      effect: {enum: [bootstrap, delta, exact, null]}
      zero_cells: {enum: [paper, add_one, add_half, drop, null]}
      tau_prior: {type: string}
      mu_prior: {type: string}
      compared_priors: {$ref: "#/$defs/names"}
      neighbours: {type: integer, minimum: 1, maximum: 10000}
      neighbours_from: {$ref: "#/$defs/names"}
      shards: {type: integer, minimum: 1, maximum: 500}
      language: {type: string, pattern: "^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*$", default: en}
      stop_words: {$ref: "#/$defs/optional_source", default: null}
      tokens: {enum: [letters, words, null], default: null}
      scored_by: {$ref: "#/$defs/names", minItems: 2, maxItems: 2, default: [glove, numberbatch]}
      cutoff: {$ref: "#/$defs/cutoff"}
      compared_cutoffs: {type: array, maxItems: 100, items: {$ref: "#/$defs/cutoff"}, default: []}
      direction: {enum: [either, forward, backward]}
      relations: {$ref: "#/$defs/names"}
      text: {$ref: "#/$defs/source"}
      assertions: {$ref: "#/$defs/source"}
      vectors:
        type: object
        propertyNames: {$ref: "#/$defs/file_name"}
        additionalProperties: {$ref: "#/$defs/optional_source"}
