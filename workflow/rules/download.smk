# Published files, from a mirror, the cache or the network, into resources/.


rule download:
    """Fetch one file and verify its checksum."""
    output:
        file="resources/{address}/{name}",
    log:
        "logs/download/{address}/{name}.log",
    benchmark:
        "logs/download/{address}/{name}.benchmark.tsv"
    wildcard_constraints:
        address=sources.download_folders,
    localrule: True
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=scaled(200),
        runtime=scaled(120),
    params:
        step=step(
            "download",
            url=lambda w: sources.download(w).url,
            checksum=lambda w: sources.download(w).checksum,
        ),
        files=files,
    shell:
        STEP
