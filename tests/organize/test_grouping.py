import pytest
from hypothesis import given
from hypothesis import strategies as st

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.organize.grouping import group_documents


def groups_of(values, day_first=None):
    groups = group_documents("when", values, day_first)
    return [groups.names[number] for number in groups.of_document]


@pytest.mark.parametrize(
    "date",
    [
        *("2025-03-04", "2025/3/4", "2025.03.04", "20250304", "2025-03", "03/2025"),
        *("2025-03-31T23:30:00-05:00", "2025-03-04T10:00:00.123Z", "2025-03-04 10:00:00 UTC"),
        *("25/03/2025", "3/25/2025 4:05 PM", "3/25/25", "25.03.2025 09:00", "03/03/2025"),
        *("Tue, 4 Mar 2025 10:00:00 +0100 (CET)", "4 Mar 25 10:00:00 GMT", "04/Mar/25 3:15 PM"),
        *("Tue Mar  4 10:00:00 2025", "March 4, 2025", "March 2025", "4-Mar-2025"),
    ],
)
def test_a_date_gives_the_month_that_is_written(date):
    assert groups_of([date]) == ["2025-03"]


@pytest.mark.parametrize(
    "value",
    ["2025", "17", "1.2.3", "10.5", "2025.5", "March", "May 12", "12:30", "Team 2025", "01"],
)
def test_other_values_are_kept_as_they_are(value):
    assert groups_of([value]) == [value]


def test_one_clear_date_settles_the_order_of_the_column():
    assert groups_of(["03/04/2025", "25/04/2025", "2025-04-03"]) == ["2025-04"] * 3
    assert groups_of(["03/04/2025", "03/25/2025"]) == ["2025-03"] * 2


@pytest.mark.parametrize("others", [[], ["25/03/2025", "03/25/2025"]])
def test_an_ambiguous_date_is_never_guessed(others):
    dates = ["03/04/2025", *others]
    with pytest.raises(FlexdocError, match=r"03/04/2025.*--day-first or --month-first"):
        groups_of(dates)
    assert groups_of(dates, day_first=True)[0] == "2025-04"
    assert groups_of(dates, day_first=False)[0] == "2025-03"


def test_months_run_in_order_with_short_gaps_filled():
    values = ["2025-02-01", "", "soon", "1970-01-01", *["2024-11-30"] * 8]
    groups = group_documents("when", values)
    assert dict(zip(groups.names, groups.sizes.tolist(), strict=True)) == {
        **{"1970-01": 1, "2024-11": 8, "2024-12": 0, "2025-01": 0, "2025-02": 1},
        **{"(blank)": 1, "(not a date)": 1},
    }
    assert groups.names[:5] == sorted(groups.names[:5])


def test_values_run_from_the_largest_group():
    groups = group_documents("team", ["1", "NA", " NA", "01", "", "2025-01-01"])
    assert groups.names == ["NA", "(blank)", "01", "1", "2025-01-01"]
    assert not groups.by_month


@given(st.lists(st.lists(st.sampled_from([*"0139/-.: T", "2025", "Mar"])).map("".join), min_size=1))
def test_every_document_gets_a_group(values):
    assert group_documents("when", values, day_first=True).sizes.sum() == len(values)
