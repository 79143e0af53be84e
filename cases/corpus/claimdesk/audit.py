"""The trail of who did what."""

import re
from datetime import UTC, datetime
from pathlib import Path

LOG = Path("audit.log")
BATCH_SIZE = 50

_NINE_DIGITS = re.compile(r"\b\d{3}-\d{2}-(\d{4})\b")
_pending: list[str] = []


def scrub(text: str) -> str:
    return _NINE_DIGITS.sub(r"***-**-\1", text)


def record(user: str, action: str) -> None:
    _pending.append(f"{datetime.now(UTC).isoformat()} {user} {scrub(action)}\n")
    if len(_pending) >= BATCH_SIZE:
        flush()


def flush() -> None:
    """Append the waiting entries to the log."""
    with LOG.open("a", encoding="utf-8") as file:
        file.writelines(_pending)
    _pending.clear()
