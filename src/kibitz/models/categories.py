"""A classifier of sentences into the five categories of Zang et al. (2019)."""

import re
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from kibitz.commentary.labels import Labelled
from kibitz.commentary.sentences import MOVE, sentences_of
from kibitz.errors import KibitzError
from kibitz.tables.commentary import CATEGORIES
from kibitz.tables.table import Row

_TOKEN = re.compile(
    rf"(?P<square>[a-h][1-8](?![a-z=]))|(?P<move>{MOVE}(?![a-z]))|(?P<number>\d+)"
    r"|[A-Za-z]+|[!?]{1,2}|\.\.|[,(+#]"
)
_STEM, _ENDING = 5, 3
_INVERSE_PENALTY = 3.0


def features(sentence: str) -> list[str]:
    """Words, crude stems and endings, and pairs of stems. All moves are alike, as are squares."""
    words = [
        f"<{found.lastgroup}>" if found.lastgroup else found[0].lower()
        for found in _TOKEN.finditer(sentence)
    ]
    stems = [word[:_STEM] for word in words]
    return [
        *words,
        *(f"{stem}-" for stem in stems),
        *(f"-{word[-_ENDING:]}" for word in words if len(word) > _ENDING + 1),
        *map(" ".join, pairwise(["^", *stems, "$"])),
    ]


def fit(comments: Sequence[Labelled]) -> list[Row]:
    """Learn from whole comments, since those are what is labelled: rows of `category_weights`."""
    targets = {name: [name in item.categories for item in comments] for name in CATEGORIES}
    for name, target in targets.items():
        if len(set(target)) < 2:
            raise KibitzError(f"the labels need comments both with and without the category {name}")
    vectorizer = TfidfVectorizer(analyzer=_comment_features, min_df=2, sublinear_tf=True)
    vectors = vectorizer.fit_transform([item.text for item in comments])
    columns = {
        "feature": [None, *vectorizer.get_feature_names_out()],
        "idf": [None, *vectorizer.idf_],
    }
    for name, target in targets.items():
        model = LogisticRegression(
            C=_INVERSE_PENALTY, class_weight="balanced", solver="liblinear", random_state=0
        ).fit(vectors, target)
        columns[name] = [*model.intercept_, *model.coef_[0]]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _comment_features(comment: str) -> list[str]:
    return [feature for sentence in sentences_of(comment) for feature in features(sentence)]


class Classifier:
    def __init__(self, weights: Iterable[Row]) -> None:
        intercepts, *rows = weights
        self._vectorizer = TfidfVectorizer(
            analyzer=features, vocabulary=[row["feature"] for row in rows], sublinear_tf=True
        )
        self._vectorizer.idf_ = np.array([row["idf"] for row in rows])
        self._weights = np.array([[row[name] for name in CATEGORIES] for row in rows])
        self._intercepts = np.array([intercepts[name] for name in CATEGORIES])

    def categories(self, sentences: Sequence[str]) -> list[list[str]]:
        """For each sentence, the categories that are more likely than not."""
        if not sentences:
            return []
        logits = self._vectorizer.transform(sentences) @ self._weights + self._intercepts
        return [list(compress(CATEGORIES, row)) for row in (logits > 0).tolist()]
