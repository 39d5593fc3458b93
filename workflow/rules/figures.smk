# Tables to figures, as SVG and PNG. One rule each, so that each has its own caption.

for name, figure in FIGURES.items():

    rule:
        name:
            f"draw_{name}"
        input:
            tables=figure.tables,
        output:
            svg=report(
                f"{figure.stem}.svg", caption=CAPTIONS / f"{name}.rst", category=figure.category
            ),
            png=f"{figure.stem}.png",
        log:
            f"logs/{figure.stem.removeprefix('results/')}.log",
        benchmark:
            f"logs/{figure.stem.removeprefix('results/')}.benchmark.tsv"
        localrule: True
        conda:
            ENVIRONMENT
        threads: 1
        resources:
            mem_mb=scaled(400, per_input_mb=10),
            runtime=scaled(5),
        params:
            step=step("draw_figure", uses=[figure.module], module=figure.module, function=name),
            files=files,
        shell:
            STEP
