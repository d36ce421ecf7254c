"""`--group-by`: documents divided by a column's values, or by month if it holds dates."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

import numpy as np
from dateutil import parser

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.topics.findings import Groups

BLANK = "(blank)"
NOT_A_DATE = "(not a date)"
# A column holds dates if this share of its filled cells do.
DATED_SHARE = 0.8
# Longer runs of months without documents come from stray dates, and are not spelt out.
LONGEST_GAP = 12
_LONGEST_DATE = 80

_CLOCK = re.compile(
    r"T?(?<!\d)\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m\b)?(Z| ?[+-]\d\d:?\d\d)?( \(.*\))?", re.I
)
_YEAR_LAST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d\d|\d{4})\b")
# The parser takes nearly any number for a date, so it is given only what looks like one.
_LIKE_A_DATE = re.compile(
    r"\d{4}[/-]\d\d?\b|\d{4}\.\d\d?\.\d|(19|20)\d{6}$|\d\d?([/-])\d\d?\2\d\d|\d\d?\.\d\d?\.\d{4}"
    r"|\d\d\.\d\d\.\d\d\b|\d\d?/\d{4}$|.*[a-z]{3}.*\d\d",
    re.I,
)


def group_documents(column: str, values: Sequence[str], day_first: bool | None = None) -> Groups:
    """`day_first` says how to read dates like 03/04/2025, where the column itself does not."""
    values = [value.strip() for value in values]
    if months := _months(column, values, day_first):
        names = _with_gaps(sorted(set(months) - {BLANK, NOT_A_DATE}))
        names += sorted(set(months) & {BLANK, NOT_A_DATE})
        values = months
    else:
        values = [value or BLANK for value in values]
        sizes = Counter(values)
        names = sorted(sizes, key=lambda name: (-sizes[name], name))
    numbers = {name: number for number, name in enumerate(names)}
    return Groups(column, bool(months), names, np.array([numbers[value] for value in values]))


def _months(column: str, values: list[str], day_first: bool | None) -> list[str] | None:
    """Each value's month, or None if the column does not hold dates."""
    # With every time of day the same, a large column has few distinct values to parse.
    days = [_CLOCK.sub(" 00:00", value[:_LONGEST_DATE]) for value in values]
    sizes = Counter(days)
    doubts_left = (1 - DATED_SHARE) * (len(days) - sizes[""])
    month_of = {"": BLANK}
    for day in sizes.keys() - {""}:
        month_of[day] = _month(day, day_first=False)
        if month_of[day] == NOT_A_DATE:
            doubts_left -= sizes[day]
            if doubts_left < 0:
                return None
    if len(month_of) == 1:
        return None
    year_last = sorted(d for d in sizes if _YEAR_LAST.match(d) and month_of[d] != NOT_A_DATE)
    if day_first or (day_first is None and _is_day_first(column, year_last)):
        month_of |= {day: _month(day, day_first=True) for day in year_last}
    return [month_of[day] for day in days]


def _month(day: str, day_first: bool) -> str:
    if not _LIKE_A_DATE.match(day):
        return NOT_A_DATE
    try:
        # Two defaults differ in whatever the text leaves out.
        dates = [
            parser.parse(day, default=default, dayfirst=day_first, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 1))
        ]
    except (ValueError, OverflowError):
        return NOT_A_DATE
    return _month_name(dates[0].year, dates[0].month) if dates[0] == dates[1] else NOT_A_DATE


def _is_day_first(column: str, days: Collection[str]) -> bool:
    """The order that the dates themselves prove; an error where it matters and they do not."""
    numbers = {day: (int(m[1]), int(m[2])) for day in days if (m := _YEAR_LAST.match(day))}
    day_first = any(first > 12 for first, _ in numbers.values())
    month_first = any(second > 12 for _, second in numbers.values())
    unclear = [day for day, pair in numbers.items() if max(pair) <= 12 and pair[0] != pair[1]]
    if unclear and day_first == month_first:
        raise FlexdocError(
            f"--group-by {column}: a date like {unclear[0]} could start with its day or its "
            "month; add --day-first or --month-first."
        )
    return day_first


def _with_gaps(months: list[str]) -> list[str]:
    """The months in order, with those between them that have no documents."""
    numbers: list[int] = []
    for month in months:
        number = 12 * int(month[:4]) + int(month[5:]) - 1
        near = numbers and number - numbers[-1] <= LONGEST_GAP
        numbers += range(numbers[-1] + 1 if near else number, number + 1)
    return [_month_name(number // 12, number % 12 + 1) for number in numbers]


def _month_name(year: int, month: int) -> str:
    return f"{year:04}-{month:02}"
