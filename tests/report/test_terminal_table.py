from flexdoc_cli.report.terminal_table import format_table


def test_text_aligns_left_and_numbers_right_by_terminal_width():
    table = format_table(["label", "size"], [["東京", "1,200"], ["e\u0301te\u0301", 7]])
    assert table.splitlines() == [
        "label   size",
        "-----  -----",
        "東京   1,200",
        "e\u0301te\u0301        7",
    ]


def test_text_cannot_steer_the_terminal():
    table = format_table(["a"], [["x\x1b[2J\r\ny\u202ez"]])
    assert table.splitlines()[2:] == ["x [2J  y z"]


def test_a_table_may_have_no_rows():
    assert format_table(["a", "bc"], []) == "a  bc\n-  --"
