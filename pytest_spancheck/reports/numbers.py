"""Figures as people read them. A figure that is not known is a dash."""

UNKNOWN = "-"


def points(difference: float | None) -> str:
    """A difference of two shares, in percentage points: `+4.2`."""
    if difference is None:
        return UNKNOWN
    return f"{100 * difference:+.1f}" if abs(difference) > 1e-9 else "0.0"


def duration(milliseconds: float | None) -> str:
    """`0.42 ms`, `410 ms`, `2.3 s`."""
    if milliseconds is None:
        return UNKNOWN
    if milliseconds >= 999.5:
        return f"{round(milliseconds / 1000, 1):g} s"
    return f"{milliseconds:.0f} ms" if milliseconds >= 10 else f"{float(f'{milliseconds:.2g}'):g} ms"


def dollars(amount: float | None) -> str:
    """`$12.40`, `$0.0031`."""
    if amount is None:
        return UNKNOWN
    return f"${amount:,.2f}" if amount >= 0.1 or not amount else f"${amount:.4f}"


def whole(number: float | None) -> str:
    """`12,400`."""
    return UNKNOWN if number is None else f"{number:,.0f}"
