from hypothesis import given
from hypothesis import strategies as st

from reviewdesk.text.folding import FoldedText, fold, fold_in_place


def test_typesetting_is_folded_away():
    assert fold("The “naïve” ﬁt—Œ") == "thenaivefitoe"
    assert fold_in_place("The “Naïve” fit—ß") == 'the "naive" fit-s'


@given(st.text())
def test_folding_keeps_track_of_places(text):
    assert len(fold_in_place(text)) == len(text)
    folded = FoldedText(text)
    for at, letter in enumerate(folded.text):
        assert letter in fold(text[slice(*folded.source(at, at + 1))])


@given(st.text(st.characters(max_codepoint=127)))
def test_ascii_is_folded_like_any_other_text(text):
    assert fold(text) == FoldedText(text).text
