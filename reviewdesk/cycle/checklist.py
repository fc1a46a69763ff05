"""Freezing what is submitted, and the checklist that its weaknesses and questions become."""

import re
from dataclasses import replace
from typing import Any

from reviewdesk.cycle.labels import GENERAL, labels_for, next_label, series_of
from reviewdesk.errors import Refusal
from reviewdesk.review.disclosure import disclosure_sentence
from reviewdesk.review.follow_up import recommendation_in
from reviewdesk.review.model import Review
from reviewdesk.review.progress import is_written, with_status
from reviewdesk.review.roles import home_for
from reviewdesk.review.rounds import Concern, Round, Standing, Submitted
from reviewdesk.review.schedule import Status
from reviewdesk.review.stamps import now
from reviewdesk.review.template import Audience, Field, Role
from reviewdesk.review.text import AuthoredText

_ONLY_CRITICAL = (Role.WEAKNESSES, Role.QUESTIONS, Role.MINOR)
_SOURCES = (*_ONLY_CRITICAL, Role.ASSESSMENT)


def mark_submitted(review: Review) -> Review:
    """Begin a round. What the last one left unresolved is carried over, under its label.

    A follow-up that is written counts as sent, and its new points join the checklist.
    """
    if not any(is_written(review, field) for field in review.template.fields):
        raise Refusal("Nothing is written yet, so there is nothing to mark as submitted.")
    review = _with_follow_up_sent(review)
    frozen = tuple(
        Submitted(field, review.text(field.key), review.answer(field.key))
        for field in review.template.fields
        if field.audience is not Audience.PRIVATE
    )
    begun = Round(
        fields=frozen,
        paper=review.paper.sha256,
        disclosure=disclosure_sentence(review),
        concerns=_checklist(review),
    )
    status = Status.IN_DISCUSSION if review.rounds else Status.SUBMITTED
    return with_status(replace(review, rounds=(*review.rounds, begun)), status)


def moved_on(review: Review, status: Status) -> Review:
    """Submitting begins a round, unless the last one holds the review just as it stands."""
    last = review.rounds[-1].fields if review.rounds else None
    is_changed = (
        last is None
        or has_follow_up(review)
        or any(
            (each.text, each.answer) != (review.text(each.field.key), review.answer(each.field.key))
            for each in last
        )
    )
    is_sent = status is Status.SUBMITTED or (status is Status.IN_DISCUSSION and last is None)
    return with_status(mark_submitted(review) if is_sent and is_changed else review, status)


def has_follow_up(review: Review) -> bool:
    return any(map(review.is_filled, review.follow_up_fields))


def _with_follow_up_sent(review: Review) -> Review:
    """A journal's new recommendation becomes the review's; the old stays with its round."""
    if not has_follow_up(review):
        return review
    sent = review
    for field in review.follow_up_fields:
        if field.is_text:
            sent = sent.with_text(field.key, review.text(field.key))
        elif (answer := review.answer(field.key)) and (own := recommendation_in(review.template)):
            sent = sent.with_answer(own.key, answer if own.option(answer[0]) else ())
    return with_round(sent, review.rounds[-1].id, followed_up=now())


def with_round(review: Review, round_id: str, **changes: Any) -> Review:
    rounds = (replace(each, **changes) if each.id == round_id else each for each in review.rounds)
    return replace(review, rounds=tuple(rounds))


def with_concern(review: Review, round_id: str, label: str, **changes: Any) -> Review:
    held = next(each for each in review.rounds if each.id == round_id).concerns
    concerns = tuple(replace(each, **changes) if each.label == label else each for each in held)
    return with_round(review, round_id, concerns=concerns)


def with_response(review: Review, round_id: str, response: str) -> Review:
    review = with_round(review, round_id, response=response)
    waiting = review.schedule.status is Status.SUBMITTED
    return with_status(review, Status.IN_DISCUSSION) if response and waiting else review


def without_response(past: Round) -> Round:
    return replace(past, response="", concerns=tuple(replace(c, ties=()) for c in past.concerns))


def free_label(series: str, concerns: list[Concern]) -> str:
    return next_label(series, [each.label for each in concerns])


def _checklist(review: Review) -> tuple[Concern, ...]:
    from reviewdesk.cycle.criticisms import criticisms  # slow to load, and used once a round

    earlier = [concern.label for each in review.rounds for concern in each.concerns]
    last = review.rounds[-1].concerns if review.rounds else ()
    carried = [
        replace(each, note=AuthoredText(), ties=())
        for each in last
        if each.standing is not Standing.RESOLVED
    ]
    # A point that was struck off the checklist does not come back either.
    said = [_gist(each.text.text) for past in review.rounds for each in past.fields]
    new = [
        (field, found)
        for field, series in _sources(review)
        for found in criticisms(review.text(field.key), series, field.role not in _ONLY_CRITICAL)
        if found.text.text not in field.default
        if not any(_gist(found.text.text) in words for words in said)
    ]
    labels = labels_for([(found.series, found.number) for _, found in new], earlier)
    added = (
        Concern(label, found.text, field.audience, typed_label=found.typed_label)
        for label, (field, found) in zip(labels, new, strict=True)
    )
    return (*carried, *added)


def _sources(review: Review) -> list[tuple[Field, str]]:
    """The fields that hold points, each with the series that its points are numbered in."""
    fields = [f for f in review.template.fields if f.is_text and f.role in _SOURCES]
    if not any(field.role in (Role.WEAKNESSES, Role.ASSESSMENT) for field in fields):
        home = home_for(review.template, Role.WEAKNESSES)
        fields = fields if home in fields else [home, *fields]
    has_weaknesses = any(field.role is Role.WEAKNESSES for field in fields)
    own = [
        (f, GENERAL if has_weaknesses and f.role is Role.ASSESSMENT else series_of(f.role, f.title))
        for f in fields
        if f.audience is not Audience.PRIVATE
    ]
    main = next((series for field, series in own if field.role is Role.WEAKNESSES), "W")
    return own + [(field, main) for field in review.follow_up_fields if field.role in _SOURCES]


def _gist(text: str) -> str:
    """Without what is in brackets, since a revision changes the locators there."""
    return " ".join(re.sub(r"\([^()\n]{0,200}\)", "", text).split())
