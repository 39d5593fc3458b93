"""Pages made from given parts, and what the tests read off a page."""

import pandas as pd

from semgauge.report.page import Section, render_page
from semgauge.report.sections.mistakes import mistakes_blocks
from semgauge.scoring.match_table import commonest_confusions


def page_of(folder, *blocks):
    path = folder / "page.html"
    section = Section("Part", "Why?", blocks=list(blocks), answer_by_metric={"jaccard": ["So."]})
    path.write_text(render_page("A page", [section]), encoding="utf-8")
    return path


def page_of_mistakes(folder, counts, **columns):
    """`counts` gives each system's number of mistakes. Their items are row0, row1 and so on."""
    systems = [system for system, count in counts.items() for _ in range(count)]
    rows = range(len(systems))
    matches = pd.DataFrame({"system": systems, "item": [f"row{row}" for row in rows]}).assign(
        **{"metric": "jaccard", "kind": "sibling", "credit": 0.5, "counts_for": "both"},
        **{"gold_term": [f"T:{row % 50}" for row in rows], "predicted_term": "T:X"},
        **{
            f"{side}_{part}": ""
            for side in ("gold", "predicted")
            for part in ("label", "spans", "text")
        },
    )
    matches = matches.assign(**columns)
    commonest, every = mistakes_blocks(matches, commonest_confusions(matches))
    return page_of(folder, *commonest, every)


def column(page, name, of="#mistakes"):
    return page.locator(f'{of} td[data-column="{name}"]').all_text_contents()
