"""The ontology paper's two tables, with their verdicts and controls."""

import pandas as pd

from semgauge.embedding.settings import PAPER
from semgauge.report.explanations import GROUPS
from semgauge.report.page import Heading, Paragraph, Table
from semgauge.report.papers import ADAM_RECORD, ONTOLOGY_PAPER, Reproduction, departures
from semgauge.report.run_files import RunFiles
from semgauge.report.verdicts import forest_control_sentence, verdicts_on

TOLERANCE = 0.02  # how far an accuracy or F1 may be from the printed one
_TRAINERS = {"skipgram": "the skip-gram trainer", "adam": "the paper's own trainer, Adam"}
# Table 1 comes in two, so that a phone shows each published figure beside ours.
_ACCURACY = {"metric": "metric", "accuracy": "accuracy", "published_accuracy": "published"}
_F1 = {"metric": "metric", "f1": "weighted F1", "published_f1": "published"}
_CONTROLS = {
    "metric": "metric",
    "accuracy": "accuracy",
    "accuracy_random_vectors": "on random vectors",
    "accuracy_grouped_folds": "with groups held out",
    "accuracy_sd": "SD of accuracy",
    "f1_sd": "SD of weighted F1",
}
_TABLE_2 = {
    "metric2": "metric blended with dot",
    "accuracy": "accuracy",
    "published_accuracy": "published",
    "gain_over_dot": "gain over dot",
    "accuracy_sd": "SD of accuracy",
    "alpha": "alpha",
    "f1": "weighted F1",
    "f1_sd": "SD of weighted F1",
}
_EVERY_FOREST = {"metric": "metric", "vectors": "embedding", "folds": "folds"}
_EVERY_FOREST |= {name: _TABLE_2[name] for name in ("accuracy", "accuracy_sd", "f1", "f1_sd")}

_CLAIM = (
    f"The ontology paper is {ONTOLOGY_PAPER}. It learns a vector for each term from the ontology's "
    "graph, and reports that metrics on those vectors do better than jaccard in the following test."
)
_TEST = (
    "An observation is one term from each curator of an item, with one of that item's gold terms. "
    "A random forest, a kind of classifier, sees the curators' terms and each one's similarity to "
    "the gold term, and must name the gold term. The {count:,} observations are shuffled into "
    "parts, called folds, and each fold is predicted by a forest that learned from the others. "
    "Accuracy is the share of gold terms that it names, and higher is better."
)
_ABOUT_CONTROLS = (
    "The paper has no controls, so we add some. A control takes away what the test is meant to "
    "measure, and so should score badly. One puts random vectors in place of the learned ones. "
    "Another holds out whole groups, so that the forest cannot learn from the very item that it is "
    f"asked about. {GROUPS}"
)
_ABOUT_BLENDS = (
    "The paper's super metric blends dot with another metric, as alpha \u00d7 dot + "
    "(1 \u2212 alpha) \u00d7 the other. It reports that a blend gives the forest a higher accuracy "
    "than dot alone."
)
_ALPHA_CURVES = (
    "How each blend's alpha was chosen. Out-of-bag accuracy scores each observation by the trees "
    "that did not learn from it, so the choice does not look at the folds that the table reports."
)


def ontology_paper(files: RunFiles) -> Reproduction:
    embeddings = files.json("ontologies/provenance.json")["settings"]["embeddings"]
    test = _TEST.format(count=len(files.table("observations.tsv")))
    paper = Reproduction(blocks=[Heading("The ontology paper"), Paragraph(_CLAIM), Paragraph(test)])
    names = [
        path.stem.removeprefix("metrics").removeprefix(".") or PAPER
        for path in files.all("robustness/metrics*.tsv")
    ]
    trainers = {name: embeddings[name].get("trainer") for name in names}
    for name, trainer in trainers.items():
        forests = _Forests(files, name, trainer)
        forests.add_table_1(paper)
        forests.add_table_2(paper, with_record="adam" not in trainers.values())
    every_forest = _headed(files.table("controls.tsv"), _EVERY_FOREST)
    caption = "Every forest, the controls included; none means no vectors, or no similarity"
    paper.blocks += [Table(every_forest, caption, folded=True), departures("ontology")]
    return paper


class _Forests:
    """The two tables of one embedding."""

    def __init__(self, files: RunFiles, embedding: str, trainer: str | None) -> None:
        self.files, self.is_main = files, embedding == PAPER
        self.suffix = "" if self.is_main else f".{embedding}"
        self.named = "" if self.is_main else f" on the embedding {embedding}"
        # Any other embedding is the user's own experiment, and no attempt at the paper's figures.
        self.is_judged = embedding in (PAPER, "paper_adam")
        self.trained = f" with {_TRAINERS[trainer]}" if trainer else ""

    def add_table_1(self, paper: Reproduction) -> None:
        table, title = self.files.table(f"robustness/metrics{self.suffix}.tsv"), "Table 1"
        said = self._judge(paper, title, table, ["accuracy", "f1"])
        if said:
            said.append(
                "That paper, by Devkota, Mohanty and Manda, scores each metric by how well a "
                "random forest can name the gold term from it. This run redid every step from "
                f"the paper's gold standard, and learned its own vectors{self.trained}."
            )
        else:
            first = table.loc[table["accuracy"].idxmax()]
            said.append(
                f"In the ontology paper's test{self.named}, a random forest names the gold term "
                f"from a metric's values. {first['metric']} gives the highest accuracy, "
                f"{first['accuracy']:.2f}, but that is only an order of estimates. This is no "
                "reproduction, so it has no verdict."
            )
        warning = forest_control_sentence(table)
        if (grouped := table["accuracy_grouped_folds"]).notna().any():
            warning += (
                " When whole groups of items are held out from the forest, its accuracy is at most "
                f"{grouped.max():.2f}."
            )
        if self.is_judged:
            paper.answer.append(" ".join(said))
        if self.is_main:
            paper.caveats.append(f"The forest test is no guide to choosing a metric. {warning}")
        exact, nothing = table[["accuracy_exact_match", "accuracy_no_similarity"]].iloc[0]
        floors = (
            f"With no similarity at all the forest scores {nothing:.2f}, and with exact match as "
            f"the metric, {exact:.2f}."
        )
        paper.blocks += [
            Heading(f"{title}{self.named}: each metric alone"),
            Paragraph(" ".join(said)),
            Table(_headed(table, _ACCURACY), f"{title}{self.named}: accuracy; higher is better"),
            Table(_headed(table, _F1), f"{title}{self.named}: weighted F1; higher is better"),
            *([Paragraph(_ABOUT_CONTROLS)] if self.is_main else []),
            Paragraph(f"{warning} {floors}"),
            Table(_headed(table, _CONTROLS), f"{title}{self.named} beside its controls"),
            self.files.image(
                f"forest_test{self.suffix}.svg",
                f"The accuracies of {title}{self.named}, and those of its controls.",
            ),
        ]

    def add_table_2(self, paper: Reproduction, with_record: bool) -> None:
        if (file := f"super_metrics{self.suffix}.tsv") not in self.files:
            return
        table, title = self.files.table(file), "Table 2"
        said = self._judge(paper, title, table, ["accuracy"])
        first = table.loc[table["accuracy"].idxmax()]
        size = "more" if abs(first["gain_over_dot"]) > first["accuracy_sd"] else "no more"
        figures = (
            f"Blends of two metrics reach an accuracy of {first['accuracy']:.3f}"
            f"{self.named or self.trained}, by dot and {first['metric2']}. That differs from dot "
            f"alone by {first['gain_over_dot']:+.3f}, which is {size} than the blend's standard "
            "deviation (SD) over the folds of the test."
        )
        if is_compared := bool(said):
            figures += f" The paper has up to {table['published_accuracy'].max():.2f}."
        findings = [" ".join([*said, figures])]
        if is_compared and with_record and self.is_main:
            findings.append(ADAM_RECORD)
        if self.is_judged:
            paper.answer += findings
        paper.blocks += [
            Heading(f"{title}{self.named}: blends of two metrics"),
            *([Paragraph(_ABOUT_BLENDS)] if self.is_main else []),
            *map(Paragraph, findings),
            Table(_headed(table, _TABLE_2), f"{title}{self.named}: accuracy; higher is better"),
            self.files.image(f"alpha_curves{self.suffix}.svg", _ALPHA_CURVES),
        ]

    def _judge(
        self, paper: Reproduction, title: str, table: pd.DataFrame, columns: list[str]
    ) -> list[str]:
        """Records the table's verdict, if it has one, and gives it in words."""
        if not self.is_judged or "published_accuracy" not in table:
            return []
        gaps = table[columns] - table[[f"published_{name}" for name in columns]].to_numpy()
        verdicts = verdicts_on(f"the ontology paper's {title}{self.named}", gaps, TOLERANCE)
        paper.verdicts += verdicts
        return list(map(str, verdicts))


def _headed(table: pd.DataFrame, headings: dict[str, str]) -> pd.DataFrame:
    """Those of these columns that the table has, in this order. The paper prints two decimals."""
    printed = table.filter(like="published_").map("{:.2f}".format, na_action="ignore")
    return table.assign(**printed).filter(list(headings)).rename(columns=headings)
