"""Taking in a claim, and deciding where it goes."""

from dataclasses import dataclass
from datetime import date

from claimdesk import audit, config, eligibility, payer


@dataclass(frozen=True)
class Claim:
    member_id: str
    procedure: str
    served_on: date
    cents: int


_seen: set[tuple[str, str, date]] = set()


def validate(claim: Claim, today: date) -> None:
    """Raise ValueError for a claim that no payer would take."""
    if claim.cents <= 0:
        raise ValueError("the amount must be positive")
    if (today - claim.served_on).days > config.FILING_LIMIT_DAYS:
        raise ValueError("past the filing limit")


def _is_repeat(claim: Claim) -> bool:
    key = (claim.member_id, claim.procedure, claim.served_on)
    known = key in _seen
    _seen.add(key)
    return known


def submit(claim: Claim, user: str, today: date) -> str:
    validate(claim, today)
    if _is_repeat(claim):
        return "duplicate"
    if not eligibility.is_covered(claim.member_id):
        return "denied"
    audit.record(user, f"submitted a claim for {claim.member_id}")
    if claim.cents >= config.MANUAL_REVIEW_CENTS:
        return "held"
    return payer.send("/claims", {"member": claim.member_id, "cents": claim.cents})["status"]
