"""The paper's test: can a random forest name the gold term from curators' terms and scores?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GroupKFold, KFold

from semgauge.arrays import Floats, Ints
from semgauge.paper_forests.observations import curator_columns

# Every node holds a number per gold term, so a forest is grown in parts. That changes no tree.
_BYTES_AT_ONCE = 80_000_000


@dataclass(frozen=True, eq=False)
class ForestTest:
    observations: pd.DataFrame
    trees: int
    seed: int

    def features(self, scores: pd.DataFrame | None) -> Floats:
        """(C1, S1, C2, S2, ...), with each term coded by its rank among all the terms."""
        terms = self.observations[[*curator_columns(self.observations), "gold"]].to_numpy()
        codes = pd.factorize(terms.ravel(), sort=True)[0].reshape(terms.shape)[:, :-1]
        layers = [codes] if scores is None else [codes, scores.to_numpy()]
        features: Floats = np.stack(layers, axis=2).reshape(len(codes), -1).astype(np.float32)
        return features

    def predict_folds(
        self, scores: pd.DataFrame | None, kind: str, folds: int, wanted: Iterable[int]
    ) -> pd.DataFrame:
        """Each held-out observation's prediction. `kind` is shuffled or grouped."""
        features, gold = self.features(scores), self.observations["gold"].to_numpy()
        splits = self._splits(kind, folds)
        parts = [pd.DataFrame(columns=["fold", "observation", "gold", "predicted"])]
        for fold in (fold for fold in wanted if fold < len(splits)):
            train, test = splits[fold]
            terms, labels = np.unique(gold[train], return_inverse=True)
            votes = np.zeros((len(test), len(terms)))
            for forest in self._grow(features[train], labels):
                votes += forest.predict_proba(features[test]) * forest.n_estimators
            columns = fold, test, gold[test], terms[votes.argmax(axis=1)]
            parts.append(pd.DataFrame(dict(zip(parts[0].columns, columns, strict=True))))
        return pd.concat(parts, ignore_index=True)

    def out_of_bag_accuracy(self, scores: pd.DataFrame) -> float:
        features = self.features(scores)
        terms, labels = np.unique(self.observations["gold"], return_inverse=True)
        votes = np.zeros((len(labels), len(terms)), dtype=np.float32)
        for forest in self._grow(features, labels):
            for tree, drawn in zip(forest.estimators_, forest.estimators_samples_, strict=True):
                if len(unseen := np.flatnonzero(np.bincount(drawn, minlength=len(labels)) == 0)):
                    votes[unseen] += tree.predict_proba(features[unseen], check_input=False)
        return float(np.mean((votes.argmax(axis=1) == labels) & votes.any(axis=1)))

    def _splits(self, kind: str, folds: int) -> list[tuple[Ints, Ints]]:
        """With fewer observations or groups than folds, each is a fold of its own."""
        groups = self.observations["group"] if kind == "grouped" else None
        available = len(self.observations) if groups is None else groups.nunique()
        if available < 2:
            return []
        splitter = KFold if groups is None else GroupKFold
        folding = splitter(min(folds, available), shuffle=True, random_state=self.seed)
        return list(folding.split(self.observations, groups=groups))

    def _grow(self, features: Floats, labels: Ints) -> Iterator[RandomForestClassifier]:
        at_once = max(1, _BYTES_AT_ONCE // (16 * len(labels) * (int(labels.max()) + 1)))
        state = np.random.RandomState(self.seed)
        for grown in range(0, self.trees, at_once):
            size = min(at_once, self.trees - grown)
            yield RandomForestClassifier(size, criterion="entropy", random_state=state).fit(
                features, labels
            )


def blend(dot: pd.DataFrame, other: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """The paper's super metric. Like the paper, it does not put the two on one scale."""
    return alpha * dot + (1 - alpha) * other
