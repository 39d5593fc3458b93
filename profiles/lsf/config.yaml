# semgauge run --profile lsf
# Needs: pip install snakemake-executor-plugin-lsf. See docs/clusters.md.

executor: lsf
jobs: 50
retries: 2
latency-wait: 60
local-cores: 2
# Most CPUs in one submitted group; its other members wait their turn inside it.
cores: 4

# These jobs take seconds, and less time than the scheduler needs to start one.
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
