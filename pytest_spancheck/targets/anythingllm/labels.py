"""What is written on an uploaded document, so that it is known again, and how documents are named."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_LABEL = re.compile(r"Uploaded by pytest-spancheck for workspace (\S+), sha256 ([0-9a-f]{64})")


@dataclass(frozen=True, slots=True)
class Label:
    """Kept in a document's `description`, which is neither embedded nor shown to the model."""

    workspace: str
    digest: str

    def __str__(self) -> str:
        return f"Uploaded by pytest-spancheck for workspace {self.workspace}, sha256 {self.digest}"


def label_of(metadata: Mapping[str, Any]) -> Label | None:
    """None for a document that someone else uploaded."""
    found = _LABEL.fullmatch(str(metadata.get("description")))
    return Label(found[1], found[2]) if found else None


def name_of(metadata: Mapping[str, Any]) -> str | None:
    """A title has lost its folders and may be a slug, so our uploads carry their path in `docSource`."""
    name = metadata.get("docSource" if label_of(metadata) else "title")
    return name if isinstance(name, str) and name else None
