"""Numbers as a student would write them."""

from collections.abc import Iterable
from fractions import Fraction

_LARGEST_DENOMINATOR = 400


def fraction(number: float) -> str:
    """A fraction where it is small and exact, and otherwise four decimals."""
    near = Fraction(number).limit_denominator(_LARGEST_DENOMINATOR)
    return str(near) if abs(near - number) < 1e-11 else f"{number:.4f}"


def factor(number: float) -> str:
    text = fraction(number)
    return f"({text})" if text.startswith("-") else text


def signed(number: float, digits: int = 3) -> str:
    return f"{round(number, digits) + 0.0:+.{digits}f}"


def digits_apart(first: float, second: float, fewest: int) -> int:
    """How many decimals show that two numbers differ."""
    return next((n for n in range(fewest, 12) if round(first, n) != round(second, n)), 12)


def with_interval(value: float, ci95: float, digits: int = 4) -> str:
    return f"{signed(value, digits)} ± {ci95:.{digits}f}"


def weighted_sum(name: str, terms: Iterable[tuple[float, float]]) -> str:
    """Such as "hit = 1/4 × 1 + 3/4 × (-1) = -1/2 = -0.500". Equal values share a term."""
    chances: dict[float, float] = {}
    for chance, value in terms:
        equal = next((known for known in chances if abs(known - value) < 1e-12), value)
        chances[equal] = chances.get(equal, 0.0) + chance
    parts = [f"{fraction(p)} × {factor(value)}" for value, p in chances.items() if p > 0]
    result = sum(p * value for value, p in chances.items())
    exactly = f" = {fraction(result)}" if "/" in fraction(result) else ""
    return f"{name} = {' + '.join(parts)}{exactly} = {signed(result)}"
