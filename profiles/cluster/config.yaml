# semgauge run --profile cluster
# For any scheduler with a submit command; these commands are Grid Engine's. See docs/clusters.md.

executor: cluster-generic
# mem_free is real memory. h_vmem would cap the address space, of which Numba reserves gigabytes.
# Both count per slot, so a group's memory is shared out among its slots.
cluster-generic-submit-cmd: >-
  qsub -terse -cwd -V -S /bin/sh -j y -o .snakemake/log -pe smp {threads}
  -l mem_free=$(( {resources.mem_mb} / {threads} + 1 ))M -l h_rt=$(( {resources.runtime} * 60 ))
cluster-generic-status-cmd: python -m semgauge.pipeline.grid_engine
cluster-generic-cancel-cmd: qdel
max-status-checks-per-second: 2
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
