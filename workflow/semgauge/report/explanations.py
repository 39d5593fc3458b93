"""What a newcomer needs to read the tests of metrics, on whichever page has them."""

from semgauge.similarity.registry import metrics_of

METRIC = (
    "A metric says how alike two terms are, and so how much credit a wrong term earns. The "
    f"classical metrics ({', '.join(metrics_of('classical'))}) go by the ancestors that the terms "
    "share in the ontology's hierarchy. Vector metrics, such as cosine, compare the terms' vectors "
    "in an embedding: a list of numbers for each term, usually learned from the ontology's graph. "
    "Others read the terms' names, and the fused metrics combine these views."
)
AT_SIGN = (
    "After @ comes what a metric uses in place of the default. So wang@all is wang over all the "
    "ontology's relations, such as part_of, and cosine@all is cosine on the embedding named all."
)
NEAR_MISSES = (
    "Two people who annotate the same item and disagree have usually picked related terms, and a "
    "good metric should see that. Say that an item's gold term is maxilla, and a curator wrote "
    "premaxilla: that is a near miss. The test asks whether the metric puts premaxilla closer to "
    "this item's gold terms than to those of another item, such as one about the femur. The AUC is "
    "the share of such comparisons that it gets right, with a draw counting half. Higher is "
    "better: 1 is perfect, and chance gives about 0.5. The test rewards relatedness, so it does "
    "not see whether a metric gives too much to opposites, such as left and right."
)
RATINGS = (
    "People rated how alike pairs of terms are: fever and chills high, say, and fever and fracture "
    "low. The test asks whether a metric puts the pairs in the same order, by Spearman's "
    "correlation. Higher is better: 1 is the same order, and chance gives 0. Pairs of a term with "
    "itself are left out, since every metric gets those right."
)
DAMAGE = (
    "This test makes systems of known quality, by replacing a share of the gold terms with a "
    "relative (a parent, child, sibling or part) or with a random term. Putting long bone for "
    "femur is a small error and putting kidney is a large one, so the first should earn more. "
    "Separation is how often a relative does earn more than a random term. Higher is better: 1 is "
    "perfect, and chance gives 0.5. Relatives come from the ontology's own edges, which favours "
    "the metrics that are built on them, so this test counts for less than people's judgements."
)
STABILITY = (
    "Learning an embedding takes random numbers, so another seed gives other vectors. This test "
    "scores the same pairs of terms under several seeds, and compares their orders by Spearman's "
    "correlation. Higher is better: 1 means that the seed does not matter, and 0 that it decides "
    "everything. Metrics without vectors have no seed, and are not tested."
)
GROUPS = (
    "A group is a set of items that belong together, and so are never split up. In Phenoscape data "
    "it is a character: a trait, such as the shape of a fin, whose states are the items."
)
HALVES = (
    "Whichever of many candidates scores highest is flattered by the data that picked it. So the "
    "data are split in two: the design half makes the choice, and the confirm half, which has no "
    "say in it, gives the figure to quote."
)
