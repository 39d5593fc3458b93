"""Which settings of Node2Vec serve best."""

from semgauge.embedding.settings import PAPER
from semgauge.metric_tests.sweep import CLASSICAL, RIVALS, swept_keys
from semgauge.report.explanations import GROUPS, HALVES
from semgauge.report.page import Block, Paragraph, Section, Table, spanned
from semgauge.report.run_files import RunFiles
from semgauge.report.verdicts import standing


def sweep_section(files: RunFiles) -> Section:
    sweep, rivals, leads = (files.table(f"sweep/{n}.tsv") for n in ("sweep", "rivals", "leads"))
    keys, chosen = swept_keys(sweep), int(sweep["chosen"].argmax())
    rivals = rivals.set_index("rival")
    metric, classical = rivals.loc[[PAPER, CLASSICAL], "metric"]
    titles = {
        PAPER: RIVALS[PAPER],
        CLASSICAL: f"{classical}, the classical metric that the design half chose",
    }
    over = {rival: leads[leads["rival"] == rival] for rival in RIVALS}
    settings = ", ".join(f"{key} {sweep[key][chosen]}" for key in keys)
    answer = [
        f"Of {len(sweep)} combinations of settings, the design half chose {settings}.",
        "The design half is one half of the curators' near misses, and there these settings have "
        f"the highest estimate. On the other half, the confirm half, their AUC by {metric} is "
        f"{spanned(sweep, 'confirm')[chosen]}, where chance is about 0.5.",
        *(
            f"Against {title} (AUC {rivals.loc[rival, 'confirm']:.3f}), the paired difference is "
            f"{spanned(over[rival], 'lead')[chosen]}, so the choice "
            f"{standing(*over[rival][['lead_low', 'lead_high']].iloc[chosen])}."
            for rival, title in titles.items()
        ),
    ]
    figures = {
        "design half": sweep["design"],
        "confirm half": spanned(sweep, "confirm"),
        f"lead over {RIVALS[PAPER]}": spanned(over[PAPER], "lead"),
        f"lead over {classical}": spanned(over[CLASSICAL], "lead"),
    }
    table = sweep[keys].astype(str).assign(**figures)
    design, confirm = rivals.loc[PAPER, ["design_groups", "confirm_groups"]]
    blocks: list[Block] = [
        Paragraph(
            "A sweep learns an embedding for each combination of the settings that it was given, "
            "and calls each combination a point. Every other setting is the ontology paper's. A "
            f"point is scored by the test on near misses, as the AUC of {metric} on its vectors. "
            "Higher is better: 1 is perfect, and chance gives about 0.5."
        ),
        Paragraph(
            f"{HALVES} Here the design half has {design} groups, and the confirm half {confirm}. "
            f"{GROUPS}"
        ),
        files.image(
            "sweep/sweep.svg",
            "The points' AUCs, with the highest on the design half at the top. Further right is "
            "better.",
        ),
        Table(
            table.sort_values("design half", ascending=False, kind="stable"),
            "Every point's AUC, and its leads on the confirm half, with 95% intervals",
        ),
    ]
    caveat = (
        "The choice is only an order of estimates: it was not tested against the other "
        "combinations, and some may be as good."
    )
    question = "Which settings should the embedding have?"
    return Section("Sweep", question, answer, blocks, caveats=[caveat])
