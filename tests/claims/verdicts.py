"""The rules that turn replicates into a verdict. None of them knows what it is judging."""

from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean, stdev

SLACK = 0.15  # the share by which a figure read off a published plot may be out
STUDENT = {6: 2.571, 8: 2.365, 10: 2.262, 12: 2.201, 40: 2.023}  # at 95%, by replicates


@dataclass(frozen=True)
class Row:
    claim: str
    published: str
    ours: str
    verdict: str
    mark: str = ""

    def marked(self, mark: str) -> "Row":
        return replace(self, mark=mark)

    def __str__(self) -> str:
        return f"{self.mark:<2}{self.claim:<35}{self.published:>6} {self.ours:>17}  {self.verdict}"


HEADER = Row("claim", "said", "ours, at 95%", "verdict")


def interval(values: list[float]) -> tuple[float, float, str]:
    middle = fmean(values)
    margin = STUDENT[len(values)] * stdev(values) / sqrt(len(values))
    text = f"{middle:.0f} +- {margin:.0f}" if middle >= 100 else f"{middle:.3g} +- {margin:.2g}"
    return middle - margin, middle + margin, text


def near(
    claim: str, values: list[float], said: float, start: float | None = None, slack: float = SLACK
) -> Row:
    """`start` is what the claim says that the figure moves away from."""
    low, high, text = interval(values)
    least, most = said * (1 - slack), said * (1 + slack)
    if least <= fmean(values) <= most:
        verdict = "holds"
    elif low <= most and high >= least:
        verdict = "unclear"
    elif start is not None and (low > most if said > start else high < least):
        verdict = "overshoots"
    elif start is not None and (fmean(values) - start) / (said - start) > 0.5:
        verdict = "in part"
    else:
        verdict = "fails"
    return Row(claim, f"{said:g}", text, verdict)


def above_zero(claim: str, values: list[float]) -> Row:
    low, high, text = interval(values)
    return Row(claim, "> 0", text, "holds" if low > 0 else "fails" if high < 0 else "unclear")


def proportion(claim: str, outcomes: list[bool], most: bool) -> Row:
    """Wilson's interval, against one half."""
    n, z, share = len(outcomes), 1.96, fmean(outcomes)
    middle = (share + z * z / (2 * n)) / (1 + z * z / n)
    margin = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n)
    low, high = max(middle - margin, 0), min(middle + margin, 1)
    verdict = "unclear" if low <= 0.5 <= high else "holds" if (low > 0.5) == most else "fails"
    text = f"{sum(outcomes)}/{n}, {100 * low:.0f}-{100 * high:.0f}%"
    return Row(claim, "most" if most else "few", text, verdict)
