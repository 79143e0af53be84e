"""A case's results as JUnit properties."""

from pytest_spancheck.model.result import CaseResult


def properties(result: CaseResult) -> list[tuple[str, str]]:
    """The outcome, the archetype, each check's status, and where the answer was retrieved."""
    found: dict[str, object] = {"outcome": result.outcome, "archetype": result.case.archetype}
    if score := result.score:
        found |= {f"check.{name}": verdict.status for name, verdict in score.checks.items()}
        if score.retrieval:
            found |= {"rank": score.retrieval.rank, "miss": score.retrieval.miss}
    return [(f"spancheck.{name}", str(value)) for name, value in found.items() if value is not None]
