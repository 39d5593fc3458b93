"""Which settings of Node2Vec serve best."""

from semgauge.embedding.settings import PAPER
from semgauge.metric_tests.sweep import RIVALS, swept_keys
from semgauge.report.page import Block, Paragraph, Section, Table, spanned
from semgauge.report.run_files import RunFiles


def sweep_section(files: RunFiles) -> Section:
    sweep, rivals, leads = (files.table(f"sweep/{n}.tsv") for n in ("sweep", "rivals", "leads"))
    keys, chosen = swept_keys(sweep), int(sweep["chosen"].argmax())
    rivals = rivals.set_index("rival")
    over = {rival: spanned(leads[leads["rival"] == rival], "lead") for rival in RIVALS}
    settings = ", ".join(f"{key} {sweep[key][chosen]}" for key in keys)
    answer = [
        f"Of {len(sweep)} points, the design half chose {settings}.",
        f"On the confirm half, its near-miss AUC by {rivals.loc[PAPER, 'metric']} is "
        f"{list(spanned(sweep, 'confirm'))[chosen]}.",
        *(
            f"Its lead there over {title} ({rivals.loc[rival, 'metric']}, "
            f"{rivals.loc[rival, 'confirm']:.3f}) is {list(over[rival])[chosen]}."
            for rival, title in RIVALS.items()
        ),
    ]
    table = (
        sweep[keys]
        .astype(str)
        .assign(
            **{"design half": sweep["design"], "confirm half": list(spanned(sweep, "confirm"))},
            **{f"lead over {title}": list(over[rival]) for rival, title in RIVALS.items()},
        )
    )
    design, confirm = rivals.loc[PAPER, ["design_groups", "confirm_groups"]]
    blocks: list[Block] = [
        Paragraph(
            "Each point is an embedding with the paper's settings, but for the swept keys. The "
            f"choice was made on the near misses of {design} groups of items, and is reported on "
            f"those of the other {confirm}, so that it flatters nothing. Higher is better."
        ),
        files.image("sweep/sweep.svg", "Points are in the order of the design half."),
        Table(table.sort_values("design half", ascending=False, kind="stable"), "Every point"),
    ]
    return Section("Sweep", "Which settings give the best embedding?", answer, blocks)
