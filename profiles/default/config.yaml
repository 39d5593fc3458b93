# Used by every run, beside any other profile.

# Snakemake's lock outlives a killed run. The Snakefile takes one that does not, so that the same
# command resumes.
nolock: true
rerun-incomplete: true
# One branch failing leaves the other's results.
keep-going: true
# A file that was touched but not changed reruns nothing, up to this size.
max-checksum-file-size: 300MB
