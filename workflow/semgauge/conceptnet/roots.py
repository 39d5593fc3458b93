"""A corpus's root words: its distinct words, less headings, placeholders and stop words."""

import logging
import re
from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from semgauge.conceptnet.funnel import Stage
from semgauge.conceptnet.spelling import LETTERS, Tokens
from semgauge.io.files import read_content
from semgauge.io.progress import progress
from semgauge.io.text import decode

log = logging.getLogger(__name__)

_HEADING = re.compile(
    r"^[ \t]*(?:BACKGROUND|METHODS|RESULTS|CONCLUSIONS?):?[ \t\r]*$", re.MULTILINE
)
_PLACEHOLDER = re.compile(r"<(?:dig|cit|r)>")
_COMMENT = re.compile(r"[#|][^\r\n]*")  # Snowball's lists use the bar


def stop_words_of(path: Path | None, language: str, tokens: Tokens) -> Collection[str]:
    """A file's words, split as the corpus is; or else the built-in English ones."""
    if path:
        return tokens.split(_COMMENT.sub("", decode(read_content(path).data)))
    if language == "en":
        return frozenset(ENGLISH_STOP_WORDS)
    log.warning("No stop words are built in for %r. Name a list in conceptnet.stop_words", language)
    return ()


def find_roots(
    texts: Iterable[str], stop_words: Collection[str] = ENGLISH_STOP_WORDS, tokens: Tokens = LETTERS
) -> tuple[pd.DataFrame, list[Stage]]:
    """`word` and `uses`, sorted. A word with several spellings goes by its commonest."""
    spellings: Counter[str] = Counter()
    markup: set[str] = set()
    for text in progress("reading texts", texts):
        for pattern in (_HEADING, _PLACEHOLDER):
            markup.update(tokens.split(" ".join(pattern.findall(text))))
            text = pattern.sub(" ", text)
        spellings.update(tokens.split(text))
    words: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for spelling, count in spellings.most_common():
        uses[words.setdefault(tokens.key(spelling), spelling)] += count
    stopped = set(map(tokens.key, stop_words))
    roots = sorted((word, uses[word]) for key, word in words.items() if key not in stopped)
    return pd.DataFrame(roots, columns=["word", "uses"]), [
        Stage("words", "distinct in the corpus", len(words.keys() | markup)),
        Stage("words", "not only a heading or a placeholder", len(words)),
        Stage("words", "not a stop word: the roots", len(roots)),
    ]
