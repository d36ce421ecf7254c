import pytest
import wordfreq

from flexdoc_cli.text.word_frequency import zipf_frequencies


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", ["the", "take", "invoice", "don't"]), ("de", ["größe", "und"]), ("el", ["της"])],
)
def test_values_are_those_of_wordfreq(language, words):
    expected = [wordfreq.zipf_frequency(word, language) for word in words]
    assert min(expected) > 3
    assert zipf_frequencies(words, language) == pytest.approx(expected, abs=0.011)


def test_unknown_words_and_languages_have_zero():
    assert zipf_frequencies(["qzxv", "", "two words"], "en").tolist() == [0, 0, 0]
    assert zipf_frequencies(["the", "na"], "sw").tolist() == [0, 0]
    assert zipf_frequencies([], "en").shape == (0,)


@pytest.mark.parametrize(
    ("language", "word"),
    [
        ("zh", "我们"),
        ("ja", "今日"),
        ("ko", "사람"),
        ("no", "ikke"),
        ("sr", "није"),
        ("hr", "nije"),
    ],
)
def test_other_scripts_and_codes_need_no_tokeniser_and_log_nothing(language, word, caplog):
    assert zipf_frequencies([word], language)[0] > 5
    assert not caplog.records
