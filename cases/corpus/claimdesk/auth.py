"""Signing in, and the tokens that prove it."""

import hashlib
import hmac
import time

from claimdesk import config

_failures: dict[str, list[float]] = {}


def _sign(payload: str, secret: bytes) -> str:
    return hmac.new(secret, payload.encode(), hashlib.sha256).hexdigest()


def issue_token(user: str, secret: bytes) -> str:
    expires = int(time.time()) + config.SESSION_TTL_SECONDS
    payload = f"{user}:{expires}"
    return f"{payload}:{_sign(payload, secret)}"


def validate(token: str, secret: bytes) -> str:
    """Return the user that a token belongs to."""
    user, expires, signature = token.rsplit(":", 2)
    if not hmac.compare_digest(signature, _sign(f"{user}:{expires}", secret)):
        raise PermissionError("bad signature")
    if time.time() > int(expires) + config.CLOCK_SKEW_SECONDS:
        raise PermissionError("session expired")
    return user


def note_failure(user: str) -> None:
    _failures.setdefault(user, []).append(time.time())


def is_locked(user: str) -> bool:
    since = time.time() - config.LOCKOUT_SECONDS
    recent = [moment for moment in _failures.get(user, []) if moment > since]
    return len(recent) >= config.MAX_FAILED_LOGINS


def logout(cookies: dict[str, str]) -> None:
    cookies.pop("session", None)
