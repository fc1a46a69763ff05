import pytest

from reviewdesk.text.english import is_english


@pytest.mark.parametrize("word", ["leaky", "leaks", "studies", "sheffield", "the", "zygotes"])
def test_listed_words_their_forms_and_names_are_english(word):
    assert is_english(word)


@pytest.mark.parametrize("word", ["", "a", "leakin", "eaky", "sheffiel", "wasser", "naïveté/"])
def test_their_pieces_and_other_words_are_not(word):
    assert not is_english(word)
