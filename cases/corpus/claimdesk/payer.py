"""The connection to the insurer's API."""

import json
import time
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from claimdesk import config

BASE_URL = "https://payer.example"
RETRYABLE = {429, 502, 503}


def pause(attempt: int, base: float = 0.5, ceiling: float = 8.0) -> None:
    time.sleep(min(ceiling, base * 2**attempt))


def _post(path: str, body: dict) -> dict:
    request = Request(BASE_URL + path, json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urlopen(request, timeout=config.PAYER_TIMEOUT_SECONDS) as reply:
        return json.load(reply)


def send(path: str, body: dict) -> dict:
    for attempt in range(config.PAYER_ATTEMPTS):
        try:
            return _post(path, body)
        except HTTPError as error:
            if error.code not in RETRYABLE:
                raise
            pause(attempt)
    raise ConnectionError("the payer is unavailable")
