# semgauge run --profile cluster
# For any scheduler with a submit command; this one is Grid Engine's.
# Give yours with --cluster-generic-submit-cmd; docs/clusters.md has some.

executor: cluster-generic
cluster-generic-submit-cmd: >-
  qsub -terse -cwd -V -pe smp {threads} -l h_vmem={resources.mem_mb}M -l h_rt=0:{resources.runtime}:0
jobs: 50
retries: 2
latency-wait: 60
local-cores: 2
cores: 4

groups:
  - score_observations=scores
  - scan_alpha=alphas
  - fit_forests=forests
  - fit_blended_forests=blends
group-components:
  - scores=20
  - alphas=5
  - forests=8
  - blends=8
