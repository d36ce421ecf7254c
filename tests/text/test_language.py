import pytest

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.text.analysis import Analyzer
from flexdoc_cli.text.counting import count_terms
from flexdoc_cli.text.language import SNOWBALL_LANGUAGES, detect_language, resolve_language
from flexdoc_cli.text.stop_words import builtin_stop_words

SENTENCES = {
    "en": "The children are playing in the garden with their new ball.",
    "de": "Die Kinder spielen mit ihrem neuen Ball im Garten.",
    "nl": "De kinderen spelen in de tuin met hun nieuwe bal.",
    "fr": "Les enfants jouent dans le jardin avec leur nouveau ballon.",
    "es": "Los niños están jugando en el jardín con su nueva pelota.",
    "pt": "As crianças estão brincando no jardim com a sua bola nova.",
    "it": "I bambini giocano in giardino con la loro nuova palla.",
    "sv": "Barnen leker i trädgården med sin nya boll och är glada.",
    "fi": "Lapset leikkivät puutarhassa uudella pallollaan.",
    "tr": "Çocuklar bahçede yeni toplarıyla oynuyorlar.",
    "ru": "Дети играют в саду со своим новым мячом, это очень весело.",
    "hi": "बच्चे बगीचे में अपनी नई गेंद से खेल रहे हैं।",
    "zh": "孩子们正在花园里玩他们的新球。",
    "ja": "子供たちは庭で新しいボールで遊んでいます。",
    "is": "Börnin eru að leika sér í garðinum með nýja boltann sinn.",
}


@pytest.mark.parametrize("language", SENTENCES)
def test_detection(language):
    assert detect_language([SENTENCES[language], "", "12345"]) == language


def test_the_majority_decides_in_any_order():
    texts = [f"{SENTENCES['en' if i < 300 else 'de']} {i}" for i in range(1000)]
    assert detect_language(texts) == detect_language(texts[::-1]) == "de"


@pytest.mark.parametrize("texts", [[], [""], ["1 2 3", "?"]])
def test_texts_without_letters_count_as_english(texts):
    assert detect_language(texts) == "en"


@pytest.mark.parametrize(
    ("given", "code"), [("no", "no"), ("nb", "no"), ("pt_BR", "pt"), ("German", "de"), ("cy", "cy")]
)
def test_names_and_codes(given, code):
    assert resolve_language(given) == code


def test_a_misspelt_language_gets_the_nearest():
    with pytest.raises(FlexdocError, match="did you mean 'german'"):
        resolve_language("germna")


@pytest.mark.parametrize("language", SNOWBALL_LANGUAGES)
def test_every_snowball_language_has_stop_words(language):
    assert len(builtin_stop_words(language)) >= 25


@pytest.mark.parametrize(
    ("language", "subjects", "function_words"),
    [
        ("en", "computer system interest fire bill", "the don't it's"),
        ("de", "zeit recht mensch", "der für über"),
        ("es", "cuenta trabajo empleo", "el que también"),
        ("fr", "état valeur", "l'on qu'il est"),
        ("ru", "война деньги книга", "что был она"),
    ],
)
def test_stop_lists_spare_subjects(language, subjects, function_words):
    counts = count_terms([f"{subjects} {function_words}"], Analyzer(language))
    assert set(counts.words) == set(subjects.split())


def test_stemming_follows_the_language():
    assert count_terms(["Katze Katzen"], Analyzer("de")).matrix.toarray().tolist() == [[2]]


def test_a_language_without_stemmer_or_list_keeps_its_words():
    assert count_terms(["boltann boltar í"], Analyzer("is")).terms == ["boltann", "boltar"]
