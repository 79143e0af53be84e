"""Whether a member is covered, according to the payer."""

import time

from claimdesk import config, payer

_answers: dict[str, tuple[float, bool]] = {}


def normalize(member_id: str) -> str:
    return member_id.replace("-", "").strip().upper()


def is_covered(member_id: str) -> bool:
    key = normalize(member_id)
    if key in _answers:
        asked_at, active = _answers[key]
        if time.monotonic() - asked_at < config.ELIGIBILITY_TTL_SECONDS:
            return active
    active = payer.send("/eligibility", {"member": key})["active"]
    _answers[key] = (time.monotonic(), active)
    return active


def flush() -> None:
    """Forget every answer, as after the nightly enrollment file."""
    _answers.clear()
