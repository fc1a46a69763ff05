"""What format 1 stored opens whole. Change the code to pass these, never the files."""

from pathlib import Path

import pytest

from reviewdesk.assistant.settings import model_settings
from reviewdesk.checks.preferences import load_preferences
from reviewdesk.cycle.desk import survey
from reviewdesk.cycle.follow_up import follow_up
from reviewdesk.cycle.revision import pdf_of
from reviewdesk.cycle.seen_papers import SEEN, SeenPapers
from reviewdesk.review.follow_up import COMMENT
from reviewdesk.storage import review_format
from reviewdesk.storage.history import versions
from reviewdesk.storage.review_file import read_review
from reviewdesk.storage.settings import Settings, place_path, user_settings
from reviewdesk.storage.templates import TemplateSettings, template_by_id
from reviewdesk.ui.features.export.feature import ExportSettings
from reviewdesk.ui.reader.remembered import Place, ReadingSettings
from reviewdesk.ui.shell.commands import KeySettings
from reviewdesk.ui.shell.remembered import FormPlace
from reviewdesk.ui.widgets.theme import Appearance
from tests.support.stored import FIXTURES, configure, dropped_on_reading, install

OWN, MODELS = "Schleusen 🌊 水闸.", "Three rules for a lock are compared."


@pytest.fixture
def path(tmp_path):
    """Of the review, with its history and its place in our folders."""
    return install("v1", tmp_path) / "lock.review"


@pytest.fixture
def configured():
    configure("v1")


def test_every_format_version_has_its_fixtures():
    wanted = {f"v{number + 1}" for number in range(review_format.VERSION)}
    assert {folder.name for folder in FIXTURES.glob("v*")} == wanted


def test_the_review(path):
    review = read_review(path)
    summary, (entry,) = review.text("summary"), review.log
    assert summary.text == f"{OWN}\n\n{MODELS}"
    assert [(summary.text[s.start : s.end], s.entry) for s in summary.spans] == [(MODELS, entry.id)]
    assert (entry.model, entry.request, entry.reply) == ("Parrot", "Summarise the paper.", MODELS)
    assert review.text("editor").text == "I know the lock."
    assert review.text("private_notes").text == "Ask about the weir."
    assert review.answers == {"rating": ("3",), "topics": ("tides", "queues")}
    assert (review.ai, review.disclosure.wording) == ("draft", "A model drafted one sentence.")
    assert (review.schedule.due, review.schedule.status) == ("2027-03-03", "in discussion")
    assert [(m.kind, m.locator, m.comment, [r.page for r in m.regions]) for m in review.marks] == [
        ("weakness", "p. 2", "One person is too few.", [1]),
        ("typo", "p. 1 in version 1; now gone", "", []),
        ("note", "p. 2", "Look again.", [1]),
    ]


def test_the_rounds_and_the_revision(path):
    review = read_review(path)
    first, second = review.rounds
    sent = {each.field.key: each for each in first.fields}
    assert sent["rating"].answer == ("2",)
    assert "(p. 1): One person" in sent["weaknesses"].text.text
    assert "(p. 2): One person" in review.text("weaknesses").text
    assert first.response == "W1: Five volunteers took part.\n\nQ1: The grant ended."
    comment = follow_up(review, first).text(COMMENT).text
    assert comment.startswith("Better now.\n\nQ1 is partly answered.\n\n**W1**")
    assert comment.endswith("resolved.\nThank you.")
    assert [(each.label, each.standing, each.note.text) for each in first.concerns] == [
        ("W1", "resolved", "Thank you."),
        ("W2", "open", ""),
        ("Q1", "partly answered", ""),
    ]
    assert [each.label for each in second.concerns] == ["W2", "Q1"]
    pdfs = [pdf_of(path, paper).name for paper in (*review.earlier_papers, review.paper)]
    assert pdfs == ["lock.pdf", "lock-revised.pdf"]


def test_no_value_is_dropped_on_reading(path):
    assert not dropped_on_reading(path)


def test_the_history(path):
    kept = versions(read_review(path).id)
    assert [(each.time, each.before) for each in kept] == [
        (1_798_003_600, "Accept Draft"),
        (1_798_000_000, ""),
    ]
    later, earlier = (read_review(each.path) for each in kept)
    assert later.text("questions").text == "Why twelve weeks?"
    assert {key: text.text for key, text in earlier.texts.items()} == {"summary": OWN}


@pytest.mark.skipif(not Path("/papers").is_absolute(), reason="the entry holds a POSIX path")
def test_the_desk(path):
    (listing,) = survey()
    assert (listing.path, listing.status) == (Path("/papers/lock.review"), "missing")


def test_the_users_template(path, configured):
    template = template_by_id("waterways-workshop")
    assert template == read_review(path).template
    assert (template.name, template.ai) == ("Waterways Workshop", "assist")
    summary, _, _, rating, topics, editor = template.fields
    assert (summary.required, summary.limit, summary.limit_unit) == (True, 200, "words")
    assert [option.caption for option in rating.options] == ["1: Reject", "2: Revise", "3: Accept"]
    assert (topics.type, editor.audience) == ("multiple-choice", "committee")


def test_the_settings(configured):
    settings = user_settings()
    assert settings.load("appearance", Appearance) == Appearance("dark", 13)
    assert settings.load("keys", KeySettings).rebound == {"desk.show": ("F9",)}
    assert settings.load("templates", TemplateSettings).default == "waterways-workshop"
    assert settings.load("export", ExportSettings) == ExportSettings("txt", wrap=True)
    assert settings.load("reading", ReadingSettings).dark_pages
    checks, model = load_preferences(settings), model_settings(settings)
    assert (checks.name, checks.spelling, checks.words) == ("Ada Sluice", False, ("weir",))
    assert (model.model, model.context, model.in_parts) == ("Parrot", 8192, True)


def test_the_window_opens_and_saves_it(path, app):
    before = read_review(path)
    place = Settings(place_path(before.id))
    assert place.load("reader", Place) == Place(1, 300, 20, "none", 1.5)
    assert place.load("form", FormPlace) == FormPlace("questions", 4, 0.4)
    assert place.load(SEEN, SeenPapers).hashes[-1] == before.paper.sha256
    app.open(path)
    app.type(" Good.")
    app.close()
    after = read_review(path)
    assert after.text("summary").text == f"{OWN}\n\n{MODELS} Good."
    assert (after.rounds, after.marks, after.log) == (before.rounds, before.marks, before.log)
