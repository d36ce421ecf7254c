import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flexdoc_cli.report.csv_files import csv_line, write_csv


@pytest.mark.parametrize("text", ["=SUM(A1)", "+cmd|x", "-2+3", "@SUM(1)", "\t=1", " =1", "=1"])
def test_a_formula_gets_a_leading_quote(text):
    assert csv_line([text]) == "'" + text


@pytest.mark.parametrize(
    "text", ["spam", "01", "1", "2.0", "NA", "-1", "+2.5", "-1e-3", "-", "a=b"]
)
def test_other_text_is_unchanged(text):
    assert csv_line([text]) == text


def test_a_file_is_plain_utf8_with_line_feeds(tmp_path):
    write_csv(tmp_path / "t.csv", ["id", "=x"], [["élève", -0.5], ["bad\udcff", None]])
    assert (tmp_path / "t.csv").read_bytes() == "id,'=x\nélève,-0.5\nbad\\udcff,\n".encode()


@given(rows=st.lists(st.lists(st.text('ab,"\r\n; é'), min_size=2, max_size=2)))
def test_any_text_is_read_back_exactly(tmp_path_factory, rows):
    path = tmp_path_factory.mktemp("csv") / "t.csv"
    write_csv(path, ["a", "b"], rows)
    with path.open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [["a", "b"], *rows]
