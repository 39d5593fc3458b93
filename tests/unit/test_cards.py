"""What the page's cards say, beside the tables that they sum up."""

import html
import re

import pandas as pd
import pytest

import semgauge
from helpers import EXAMPLE, ROOT, cli, items, tsv
from semgauge.pipeline.settings import load_settings
from semgauge.report.page import Section, Table, render_page

SYSTEMS = {name: EXAMPLE / f"system_{name}.tsv" for name in ("tagger", "dictionary")}


def cards_of(path):
    """Each card's text by its question, under every metric."""
    cards = {}
    for card in re.findall(r"<article.*?</article>", path.read_text(), re.DOTALL):
        question, rest = re.split("</h2>", card, maxsplit=1)
        question, rest = (html.unescape(re.sub("<[^>]*>", " ", part)) for part in (question, rest))
        cards[question.strip()] = " ".join(rest.replace("\u2212", "-").split())
    return cards


def assert_card_agrees(card, systems, differences, metric):
    ranked = systems[(systems["metric"] == metric) & (systems.get("role", "system") == "system")]
    first, second = ranked[:2].itertuples()
    (gap,) = differences.query(
        "metric == @metric and system1 == @first.system and system2 == @second.system"
    ).itertuples()
    verdict = "every lead is significant"
    if not gap.significant:
        verdict = f"the lead over {second.system} could be chance"
    assert re.search(
        re.escape(
            f"{first.system} is first of 2, with F1 {first.f1:.3f} ({first.f1_low:.3f} to "
            f"{first.f1_high:.3f}) by {metric}. The lead over {second.system}, the next, is "
            f"{gap.difference:.3f} ({gap.low:.3f} to {gap.high:.3f})"
        )
        + rf"[^.]*\.? [\w ]+,? {verdict}\.",
        card,
    )


def test_the_cards_of_an_evaluation(fish, tmp_path):
    found = semgauge.evaluate(fish, EXAMPLE / "gold.tsv", SYSTEMS, "jaccard,exact", by="branch")
    described = {"gold": "<i>fishes</i>", "tagger": "a made-up tagger"}
    semgauge.write_report(found, tmp_path / "page.html", describe=described)
    cards = cards_of(tmp_path / "page.html")
    assert list(cards) == ["What was scored?", "Which system is best?", "Where is credit lost?"]
    best = found.systems.iloc[0]
    assert "2 systems, scored against 88 gold annotations in 72 items" in cards["What was scored?"]
    assert "What was annotated: <i>fishes</i>." in cards["What was scored?"]
    assert "a made-up tagger" in (tmp_path / "page.html").read_text()
    for metric in ("jaccard", "exact"):
        assert_card_agrees(cards["Which system is best?"], found.systems, found.differences, metric)
    assert "(counts against recall): 8 by dictionary, 7 by tagger" in cards["Which system is best?"]
    right = f"of {best['system']}, {best['exact_precision']:.0%} are exactly right, and they "
    right += f"find {best['exact_recall']:.0%} of the gold annotations exactly"
    assert right in cards["Where is credit lost?"]


def test_the_cards_of_a_run_leave_the_curators_out_of_the_ranking(example_run):
    folder = example_run / "results/evaluation"
    systems, differences, agreement = (
        tsv(folder / f"{name}.tsv") for name in ("systems", "differences", "agreement")
    )
    cards = cards_of(example_run / "results/report.html")
    assert "2 systems and 3 curators" in cards["What was scored?"]
    for metric in systems["metric"].unique():
        assert_card_agrees(cards["Which system is best?"], systems, differences, metric)
    firsts = systems.query("role == 'system'").groupby("metric")["system"].first()
    for row in agreement.itertuples():
        assert row.same_best == (firsts[row.metric1] == firsts[row.metric2])
        assert row.swapped_pairs == (not row.same_best)


@pytest.mark.parametrize("scored", [semgauge.agree, lambda o, s: semgauge.evaluate(o, s["a"], s)])
def test_a_description_of_nothing_is_refused(toy, tmp_path, scored):
    found = scored(toy, {"a": items(x="B", y="C"), "bert": items(x="C", y="C")})
    with pytest.raises(semgauge.InputError, match="Did you mean 'bert'"):
        semgauge.write_report(found, tmp_path / "page.html", describe="brt=a model")
    assert not (tmp_path / "page.html").exists()


def test_default_descriptions_go_with_what_they_describe():
    defaults = load_settings(ROOT, {})["descriptions"]
    assert "Semantic CharaParser" in defaults["systems"]
    own = {"systems": {"mine": "mine.tsv"}, "descriptions": {"mine": "my tagger"}}
    kept = load_settings(ROOT, own)["descriptions"]
    assert (
        kept
        == {n: text for n, text in defaults.items() if "CharaParser" not in text}
        | own["descriptions"]
    )
    # As in a copy of config.yaml, of which only the sources were changed.
    copied = {"gold": "other.tsv", "curators": None, "systems": None, "descriptions": defaults}
    assert load_settings(ROOT, copied)["descriptions"] == {}
    with pytest.raises(semgauge.InputError, match="descriptions: nothing is called 'mien'"):
        load_settings(ROOT, own | {"descriptions": {"mien": "my tagger"}})


def cards_for(folder, *arguments, **options):
    semgauge.write_report(semgauge.evaluate(*arguments, **options), folder / "page.html")
    return " ".join(cards_of(folder / "page.html").values())


def test_cards_under_other_protocols(toy, tmp_path):
    gold, systems = (
        items(a="B", b="C", c="D"),
        {"few": items(a="B"), "all": items(a="D", b="9", c="9")},
    )
    own_items = cards_for(tmp_path, toy, gold, systems, items="predicted")
    assert "against 1 to 3 gold annotations, those of the items that each answered" in own_items
    closed = cards_for(tmp_path, toy, gold, systems, ancestors=True)
    assert "5 gold annotations in 3 items, counting each term's ancestors" in closed
    assert "each term's ancestors count as annotations too" in closed
    assert "the gold annotations the commonest mistake, at 60%, is \u201cmissed\u201d" in closed
    invented = cards_for(tmp_path, toy, gold, {"all": systems["all"]})
    assert "67% of its predictions are wrong with an id that this ontology lacks" in invented


@pytest.mark.parametrize(
    ("starts", "doubts"),
    [(range(1500, 3000, 10), 0), (range(1490, 2990, 10), 1), (range(2, 1502, 10), 1)],
    ids=["apart", "one span alike", "the same mentions with other starts"],
)
def test_annotators_who_shared_the_work_are_no_doubt(starts, doubts):
    table = pd.DataFrame({"document": "d", "start": [*range(0, 1500, 10), *starts], "term": "T:1"})
    table["end"], table["annotator"] = table["start"] + 5, ["a"] * 150 + ["b"] * 150
    assert sum(notice.is_doubt for notice in semgauge.read_annotations(table).notices) == doubts


def test_describe_on_the_command_line(among_examples):
    command = [
        "evaluate",
        "--ontology=anatomy.obo",
        "--gold=gold.tsv",
        "--system=system_tagger.tsv",
    ]
    assert "give --report too" in cli(*command, "--describe=item=a sentence").stderr
    refused = cli(*command, "--report=page.html", "--describe=items=a sentence")
    assert refused.stderr == "Error: --describe: nothing is called 'items'. Did you mean 'item'?\n"
    cli(*command, "--report=page.html", "--describe=item=a sentence, with n=1")
    opening = cards_of(among_examples / "page.html")["What was scored?"]
    assert "What an item is: a sentence, with n=1." in opening


def test_a_long_folded_table_comes_after_every_section():
    long, short = (pd.DataFrame({"row": range(rows)}) for rows in (201, 200))
    tables = [
        Table(long, "Long", folded=True),
        Table(short, "Short", folded=True),
        Table(long, "Open"),
    ]
    page = render_page("A page", [Section("First", blocks=tables), Section("Second")])
    assert re.findall("<(?:h2|summary)>([^<]+)", page) == [
        *("First", "Short", "Open", "Second", "Appendix", "First: Long")
    ]
