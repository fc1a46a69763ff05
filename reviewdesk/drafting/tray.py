"""The proposals that wait for a reviewer's decision, for one review."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from reviewdesk.drafting.insertion import accept_points
from reviewdesk.drafting.proposals import Caution, Proposal
from reviewdesk.review.authorship import require_ai
from reviewdesk.review.follow_up import FOLLOW_UP
from reviewdesk.review.model import Review
from reviewdesk.review.template import AiRule, Field
from reviewdesk.review.text import AuthoredText, tidy


class Origin(NamedTuple):
    entry: str  # the id of its entry in the AI log
    title: str
    note: str = ""
    cut_short: bool = False


@dataclass(eq=False, slots=True)
class Offer:
    """A proposal, and what the reviewer has made of it so far."""

    proposal: Proposal
    origin: Origin
    text: AuthoredText
    ticked: bool
    cautions: tuple[Caution, ...] = ()
    decided: bool = False  # the reviewer set the tick, so no check may
    waiting: bool = True

    @property
    def target(self) -> Field:
        return self.proposal.target

    @property
    def remarks(self) -> list[str]:
        edited = ["Edited by you"] if self.text.text != self.proposal.text else []
        withheld = "" if self.target.may_reach_authors else self.proposal.withheld
        cautions = (caution.message for caution in self.cautions)
        return [*filter(None, [withheld]), *cautions, *self.proposal.remarks, *edited]

    @property
    def is_doubted(self) -> bool:
        return any(caution.unticks for caution in self.cautions)

    def tick(self, ticked: bool) -> None:
        self.ticked, self.decided = ticked, True

    def redirect(self, target: Field) -> None:
        self.proposal = replace(self.proposal, target=target, heading="")

    def reword(self, text: str) -> None:
        from reviewdesk.drafting.rewording import reworded  # with difflib, slow to load

        self.text = reworded(self.text, tidy(text).strip())

    def caution(self, cautions: Sequence[Caution]) -> None:
        self.cautions = tuple(cautions)
        if not self.decided:
            self.ticked = self.proposal.ticked and not self.is_doubted


class _Acceptance(NamedTuple):
    before: object  # the review's texts, or its rounds if the follow-up took the points
    after: object
    offers: Sequence[Offer]


class Tray:
    def __init__(self) -> None:
        self._offers: list[Offer] = []
        self._acceptances: list[_Acceptance] = []
        self._rejections: list[Sequence[Offer]] = []

    def waiting(self, review: Review) -> list[Offer]:
        """In the order of the review's fields, and within a field in the draft's."""
        order = {field.key: at for at, field in enumerate(review.all_fields)}
        offers = (offer for offer in self._offers if offer.waiting)
        return sorted(offers, key=lambda offer: order.get(offer.target.key, 0))

    def belongs_to(self, review: Review) -> bool:
        logged = {entry.id for entry in review.log}
        return all(offer.origin.entry in logged for offer in self._offers)

    def knows(self, entry_id: str) -> bool:
        return any(offer.origin.entry == entry_id for offer in self._offers)

    def take_back(self, offers: Iterable[Offer]) -> None:
        self._offers += offers

    def forget(self, entry_id: str) -> None:
        """For a draft of which nothing was accepted."""
        self._offers = [offer for offer in self._offers if offer.origin.entry != entry_id]
        kept = ([o for o in offers if o.origin.entry != entry_id] for offers in self._rejections)
        self._rejections = [offers for offers in kept if offers]

    def add(self, proposals: Iterable[Proposal], origin: Origin) -> list[Offer]:
        offers = [
            Offer(each, origin, AuthoredText.by_model(tidy(each.text), origin.entry), each.ticked)
            for each in proposals
            if each.text.strip()
        ]
        for known in self._offers:
            if known.origin.entry == origin.entry:
                known.origin = origin
        waiting = {(o.origin.entry, o.proposal.text) for o in self._offers if o.waiting}
        offers = [offer for offer in offers if (origin.entry, offer.proposal.text) not in waiting]
        self._offers += offers
        return offers

    def accept(self, review: Review, offers: Sequence[Offer]) -> Review:
        require_ai(review, AiRule.DRAFT)
        accepted = review
        for offer in offers:
            texts = [*self._missing_heading(accepted, offer), offer.text]
            points = [(offer.target, text) for text in texts]
            accepted = accept_points(accepted, offer.origin.entry, points)
            offer.waiting = False
        if review.rounds is accepted.rounds:
            self._acceptances.append(_Acceptance(review.texts, accepted.texts, offers))
        else:
            self._acceptances.append(_Acceptance(review.rounds, accepted.rounds, offers))
        return accepted

    def _missing_heading(self, review: Review, offer: Offer) -> list[AuthoredText]:
        """Accepted out of turn, a strength would otherwise land under "Weaknesses"."""
        heading = offer.proposal.heading
        if not heading or heading in offer.proposal.text.splitlines():
            return []
        known = {each.proposal.heading for each in self._offers} - {""}
        lines = reversed(review.text(offer.target.key).text.splitlines())
        if next((line for line in lines if line in known), "") == heading:
            return []
        return [AuthoredText.by_model(heading, offer.origin.entry)]

    def reject(self, offers: Sequence[Offer]) -> None:
        for offer in offers:
            offer.waiting = False
        self._rejections.append(offers)

    @property
    def can_restore(self) -> bool:
        return bool(self._rejections)

    def restore(self) -> Sequence[Offer]:
        """Take back the last rejection."""
        offers = self._rejections.pop() if self._rejections else ()
        for offer in offers:
            offer.waiting = True
        return offers

    def follow(self, review: Review) -> bool:
        """Keep up with undo, redo and a change of template; true if anything moved."""
        was = [(offer.waiting, offer.target) for offer in self._offers]
        rejected = {offer for offers in self._rejections for offer in offers}
        # Undo and redo put back the very same texts, which tells them from any other edit.
        for before, after, offers in self._acceptances:
            now = review.rounds if isinstance(before, tuple) else review.texts
            if now is before or now is after:
                for offer in offers:
                    offer.waiting = now is before and offer not in rejected
        follow_up = replace(review.template, fields=review.follow_up_fields)
        for offer in self._offers:
            is_later = review.rounds and offer.target.key.startswith(FOLLOW_UP)
            offer.proposal = offer.proposal.aimed_at(follow_up if is_later else review.template)
        return was != [(offer.waiting, offer.target) for offer in self._offers]
