import pytest
from commented_games import SENTENCES, game, plainly_labelled, write_games, write_labelled
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from kibitz.commentary.labels import labelled_comments
from kibitz.errors import KibitzError
from kibitz.models.categories import Classifier, features, fit
from kibitz.models.sentences import build
from kibitz.tables import commentary
from kibitz.tables.commentary import CATEGORIES


@pytest.fixture
def items(tmp_path):
    comments, labels = write_labelled(tmp_path, plainly_labelled())
    return labelled_comments(labels, comments)


def test_moves_squares_and_numbers_are_each_alike():
    assert features("After 9. Nxf3 the e4 pawn") == features("after 21. O-O the h7 pawn")
    assert features("On e4") != features("On Ne4")


def test_new_sentences_get_their_categories(items):
    classifier = Classifier(fit(items))
    given = classifier.categories([text.format("h8") for text in SENTENCES.values()])
    assert given == [*([name] for name in CATEGORIES), []]
    assert classifier.categories([]) == []


def test_the_stored_weights_decide_as_scikit_learn_does(items):
    words = " ".join(SENTENCES.values()).format(*["e4"] * 6).split()
    mixed = [" ".join(words[at : at + size]) for at in range(len(words)) for size in (2, 4, 7)]
    given = Classifier(fit(items)).categories(mixed)
    for name in CATEGORIES:
        model = make_pipeline(
            TfidfVectorizer(analyzer=features, min_df=2, sublinear_tf=True),
            LogisticRegression(C=3, class_weight="balanced", solver="liblinear"),
        ).fit([item.text for item in items], [name in item.categories for item in items])
        assert [name in names for names in given] == model.predict(mixed).tolist()


def test_a_category_without_labels_is_an_error(items):
    with pytest.raises(KibitzError, match="with and without the category planning"):
        fit([item for item in items if "planning" not in item.categories])


def test_the_table_holds_each_english_sentence(tmp_path):
    labelled, labels = write_labelled(tmp_path, plainly_labelled())
    takes, plan, thanks = (SENTENCES[letter].format("h8") for letter in "DPG")
    games, _, comments = write_games(
        tmp_path / "corpus",
        [
            game("en", "test", comments={0: thanks, 3: f"{takes}\n{plan}"}),
            game("es", comments={1: "Quería retirar el caballo, pero mi rival no me dejó."}),
        ],
    )
    outputs = {"weights": tmp_path / "weights", "sentences": tmp_path / "sentences"}
    build(games=games, comments=comments, labels=labels, labelled=labelled, **outputs)
    assert [list(row.values()) for row in commentary.SENTENCES.rows(outputs["sentences"])] == [
        ["chess/own/en", 0, 0, thanks, "test", []],
        ["chess/own/en", 3, 0, takes, "test", ["description"]],
        ["chess/own/en", 3, 1, plan, "test", ["planning"]],
    ]
