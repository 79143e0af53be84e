"""What the patient owes, and how it is paid."""

from decimal import ROUND_HALF_EVEN, Decimal

_cards: dict[str, str] = {}


def normalize(amount: str) -> int:
    """Turn "$1,250.50" into cents."""
    dollars = Decimal(amount.replace("$", "").replace(",", ""))
    return int((dollars * 100).quantize(Decimal(1), ROUND_HALF_EVEN))


def patient_share(cents: int, deductible_left: int, coinsurance: float = 0.2) -> int:
    first = min(cents, deductible_left)
    return first + round((cents - first) * coinsurance)


def installments(cents: int, months: int = 6) -> list[int]:
    each, rest = divmod(cents, months)
    return [each + rest] + [each] * (months - 1)


def save_card(member_id: str, token: str) -> None:
    """Keep the processor's token, which stands in for the card number."""
    _cards[member_id] = token


def refund(balances: dict[str, int], member_id: str, cents: int) -> None:
    balances[member_id] = balances.get(member_id, 0) - cents
