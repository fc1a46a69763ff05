from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from reviewdesk.checks import tone
from reviewdesk.checks.checker import Checker, check_review
from reviewdesk.checks.finding import dismiss, restore
from reviewdesk.checks.preferences import CheckSettings
from reviewdesk.review.text import AuthoredText
from tests.support.checks import findings_of, sample_paper
from tests.support.reviews import NO_PAPER, make_review

SETTINGS = CheckSettings(name="Ann Roe")
PIECES = [
    *"\"“”'‘’$`()[]{}>*_\\.,?\n\n    ",
    *("Figure 9", "p. 1", "L53", "the authors write ", "cites ", "Roe et al. (2020)", "TODO", "𝑥"),
    *(
        "teh",
        "Ann Roe",
        "47.3%",
        "no running time",
        "heat",
        "not novel",
        "- ",
        "1. ",
        "ß",
        "İ",
        "…",
    ),
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@given(texts, texts, st.booleans())
def test_findings_stand_where_they_say_and_memory_changes_nothing(first, second, by_model):
    kept = Checker()
    for text in first, f"{second}\n\n{first}":
        content = AuthoredText.by_model(text, "e") if by_model else AuthoredText(text)
        review = make_review(confidential=second).with_text("weaknesses", content)
        outcome = kept.check(review, sample_paper(), SETTINGS, lambda: False)
        assert outcome == check_review(review, sample_paper(), SETTINGS)
        for finding in outcome.findings:
            assert review.text(finding.field).text[finding.start : finding.end] == finding.text


def test_only_changed_points_are_read_again_even_after_a_stop(monkeypatch):
    read = []
    monkeypatch.setattr(tone, "tone", lambda remark: read.append(remark.text) or ())
    kept, review = Checker(), make_review(weaknesses="- One\n- Two\n- Three")
    assert kept.check(review, None, SETTINGS, lambda: len(read) == 2) is None
    kept.check(make_review(weaknesses="- New\n- One\n- Two"), None, SETTINGS, lambda: False)
    assert read == ["- One", "- Two", "- New"]


def test_a_dismissed_finding_stays_away_when_its_words_move():
    review = make_review(weaknesses="This is ridiculous.")
    (finding,) = findings_of(review, "tone")
    moved = dismiss(review, finding).with_text("weaknesses", AuthoredText("Well. Ridiculous!"))
    assert not findings_of(moved, "tone")
    assert [f.text for f in check_review(moved, None, SETTINGS).dismissed] == ["Ridiculous"]
    assert findings_of(restore(moved, finding), "tone")


def test_private_notes_are_not_checked():
    review = make_review(private_notes="TODO: teh ridiculous Figure 9, Ann Roe")
    assert {f.rule for f in check_review(review, sample_paper(), SETTINGS).findings} == {"required"}


def test_against_a_revision_the_papers_findings_are_only_hints():
    review = replace(make_review(weaknesses="Figure 9"), earlier_papers=(NO_PAPER,))
    assert [f.level for f in findings_of(review, "not-in-paper", sample_paper())] == ["hint"]
