"""Bulk data that the page unpacks a block at a time, so that its size does not slow the first view."""

import gzip
import json
from base64 import b64encode

BLOCK_SIZE = 200
_LEVEL = 5


class Shelf:
    """JSON values by number. Equal values share one."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def add(self, value: object) -> int:
        """The number by which the page asks for this value."""
        text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return self._numbers.setdefault(text, len(self._numbers))

    def blocks(self) -> list[str]:
        """Each a JSON array, gzipped, in Base64."""
        texts = list(self._numbers)
        arrays = (f"[{','.join(texts[at : at + BLOCK_SIZE])}]" for at in range(0, len(texts), BLOCK_SIZE))
        return [b64encode(gzip.compress(array.encode(), _LEVEL, mtime=0)).decode() for array in arrays]
