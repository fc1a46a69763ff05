"""Running every rule over a review, and remembering what was found in each point."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple

from reviewdesk.checks import anonymity, support
from reviewdesk.checks.ai_use import ai_use
from reviewdesk.checks.finding import NOT_IN_PAPER, Finding, Level
from reviewdesk.checks.form import length_limits, length_minimums, required_fields, required_uploads
from reviewdesk.checks.grounding.contents import Contents
from reviewdesk.checks.grounding.readiness import why_unusable
from reviewdesk.checks.other_reviews import OtherReviews, Responses, responses_in
from reviewdesk.checks.preferences import CheckSettings
from reviewdesk.checks.remark import Remark
from reviewdesk.checks.verdict import score_against_text
from reviewdesk.paper.model import Paper
from reviewdesk.paper.shelf import Shelf
from reviewdesk.review.model import Review
from reviewdesk.review.points import split_points
from reviewdesk.review.template import Audience, Field
from reviewdesk.review.text import AuthoredText

MOST_PER_POINT = 100  # findings of one rule
PointRule = Callable[[Remark], Iterable[Finding]]
_REVIEW_RULES = (
    required_fields,
    required_uploads,
    length_limits,
    length_minimums,
    ai_use,
    score_against_text,
)


class Outcome(NamedTuple):
    findings: list[Finding]
    """In the order of the form."""
    dismissed: list[Finding]


class Checker:
    """Keep one for a review that is being edited, and use it from one thread at a time."""

    def __init__(self) -> None:
        self._contents: Contents | None = None
        self._sources: object = None
        self._writing, self._committee, self._spelling = _Memory(), _Memory(), _Memory()
        self._others, self._responses = _Memory(), _Memory()

    def check(
        self,
        review: Review,
        paper: Paper | None,
        preferences: CheckSettings,
        is_unwanted: Callable[[], bool],
        shelf: Shelf | None = None,
    ) -> Outcome | None:
        """None if `is_unwanted` says so between two points; the next run takes up from there."""
        memories = self._prepare(review, paper, shelf, preferences)
        fields = [f for f in review.template.fields if f.audience is not Audience.PRIVATE]
        findings: list[Finding] = []
        for field in fields:
            for start, content, lead in _points(review.text(field.key)):
                if is_unwanted():
                    return None
                remark = Remark.of(content, field, lead, shelf.names if shelf else ())
                findings += [
                    found._replace(field=field.key, start=start + found.start)
                    for memory in memories
                    for found in memory.findings(remark)
                ]
        for memory in memories:
            memory.forget_unused()
        for rule in _REVIEW_RULES:
            if is_unwanted():
                return None
            findings += rule(review)
        return _sorted_out(review, fields, findings)

    def _prepare(
        self, review: Review, paper: Paper | None, shelf: Shelf | None, preferences: CheckSettings
    ) -> list["_Memory"]:
        sources = paper, [(each, shelf.paper(each)) for each in shelf.documents] if shelf else []
        if sources != self._sources:
            self._sources, self._contents = sources, Contents(paper, shelf) if paper else None
        contents, committee = self._contents, anonymity.committee_wording(review)
        identity = preferences.name, preferences.affiliation
        self._writing.use((contents, identity), lambda: _writing_rules(contents, preferences))
        self._committee.use(committee, lambda: [anonymity.CommitteeText(committee)])
        memories = [self._writing, self._committee] if committee.strip() else [self._writing]
        if others := review.other_reviews:
            self._others.use((others, paper), lambda: [OtherReviews(others, paper)])
            memories.append(self._others)
        if responses := responses_in(review):
            self._responses.use(responses, lambda: [Responses(responses)])
            memories.append(self._responses)
        if preferences.spelling:
            basis = contents, preferences.words, preferences.languages
            self._spelling.use(basis, lambda: _spelling_rules(contents, preferences))
            memories.append(self._spelling)
        return memories


def check_review(
    review: Review, paper: Paper | None, preferences: CheckSettings, shelf: Shelf | None = None
) -> Outcome:
    outcome = Checker().check(review, paper, preferences, lambda: False, shelf)
    assert outcome
    return outcome


class _Memory:
    """Rules for single points, with their findings for as long as what they depend on stays.

    The rules are made for the first point, so a blank review loads none of them.
    """

    def __init__(self) -> None:
        self._basis: Hashable = None
        self._rules: Callable[[], Sequence[PointRule]] = tuple
        self._known: dict[Hashable, list[Finding]] = {}
        self._used: set[Hashable] = set()

    def use(self, basis: Hashable, make_rules: Callable[[], Sequence[PointRule]]) -> None:
        self._used = set()
        if basis != self._basis:
            self._basis, self._rules, self._known = basis, cache(make_rules), {}

    def findings(self, remark: Remark) -> list[Finding]:
        key = remark.text, remark.content.spans, remark.role, remark.reaches_authors, remark.lead
        self._used.add(key)
        if key not in self._known:
            found = (islice(rule(remark), MOST_PER_POINT) for rule in self._rules())
            self._known[key] = [finding for each in found for finding in each]
        return self._known[key]

    def forget_unused(self) -> None:
        self._known = {key: self._known[key] for key in self._used}


def _writing_rules(contents: Contents | None, preferences: CheckSettings) -> list[PointRule]:
    from reviewdesk.checks.grounding.answered import already_answered
    from reviewdesk.checks.grounding.rules import not_in_paper
    from reviewdesk.checks.leftovers import leftovers
    from reviewdesk.checks.maths import broken_maths
    from reviewdesk.checks.summary import copied_abstract
    from reviewdesk.checks.tone import tone

    rules: list[PointRule] = [leftovers, broken_maths, tone, anonymity.misaddressed]
    rules += support.vague_weakness, support.unsupported_novelty
    rules.append(partial(anonymity.own_identity, preferences))
    if contents and not why_unusable(contents.paper):
        rules += partial(not_in_paper, contents), partial(already_answered, contents)
        rules.append(partial(copied_abstract, contents.paper))
    return rules


def _spelling_rules(contents: Contents | None, preferences: CheckSettings) -> list[PointRule]:
    from reviewdesk.checks.spelling.rule import Spelling

    return [Spelling(contents, preferences.words, preferences.languages)]


def _points(content: AuthoredText) -> Iterator[tuple[int, AuthoredText, str]]:
    """Each with its start and, for a block quotation, the paragraph that introduces it."""
    lead = ""
    for point in split_points(content.text):
        words = content.slice(point.start, point.end)
        is_quoted = words.text.lstrip().startswith(">")
        yield point.start, words, lead if is_quoted else ""
        lead = lead if is_quoted else words.text


def _sorted_out(review: Review, fields: list[Field], findings: list[Finding]) -> Outcome:
    order = {field.key: index for index, field in enumerate(fields)}
    findings = [finding for finding in dict.fromkeys(findings) if finding.field in order]
    findings.sort(key=lambda finding: (order[finding.field], finding.start))
    findings = support.without_repeated_novelty(review, findings)
    if review.earlier_papers:
        findings = [_against_a_revision(f) if f.rule == NOT_IN_PAPER else f for f in findings]
    dismissed = set(review.dismissed)
    outcome = Outcome([], [])
    for finding in findings:
        is_dismissed = dismissed and finding.id in dismissed
        (outcome.dismissed if is_dismissed else outcome.findings).append(finding)
    return outcome


def _against_a_revision(finding: Finding) -> Finding:
    message = f"{finding.message} The review may mean the earlier version."
    return finding._replace(level=Level.HINT, message=message)
