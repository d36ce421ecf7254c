import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.organize.guides import parse_guides
from tests.organize.tickets import labels, topic_of


@pytest.mark.parametrize(
    "text",
    [
        "Billing: invoice, late fee\nPost: parcel",
        "# mine\r\n\r\nBilling : invoice;late fee,\r\nPost:\tparcel\r\n",
        '---\n"Billing": [\'invoice\', "late fee"]\nPost: [parcel]',
        "Billing:\n  - invoice\n  - late fee\nPost:\n* parcel",
        "Billing: invoice\nPost:\n  parcel\nBilling:\n  late fee",
        "Billing：invoice、late fee\nPost：parcel",
        '{"Billing": ["invoice", "late fee"], "Post": "parcel"}',
        '{\n "Billing": [\n  "invoice"\n ],\n "Post": ["parcel"], "Billing": ["late fee"]\n}',
    ],
)
def test_usual_ways_of_writing_a_list_all_work(text):
    assert parse_guides(text, "s") == {"Billing": ["invoice", "late fee"], "Post": ["parcel"]}


def test_an_item_after_a_dash_is_taken_whole():
    assert parse_guides("no:\n- Re: late, again", "s") == {"no": ["Re: late, again"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# only this", "s names no topic"),
        ("\ninvoice, refund", "s, line 2: start with a topic's name"),
        ("A: x\nB:", "give the topic 'B' some words"),
        ('{"A": ["x"]', "s is damaged JSON"),
        ('{"A": {"words": ["x"]}}', "'A' is not a name with words"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(FlexdocError, match=message):
        parse_guides(text, "s")


@given(st.text("ab:-,#[]{}\"' \n\t"))
def test_any_text_gives_named_lists_or_a_clear_error(text):
    with contextlib.suppress(FlexdocError):
        guides = parse_guides(text, "s")
        assert guides and all(name and items and all(items) for name, items in guides.items())


def test_topics_are_named_by_words_ids_and_files(organize, out, tmp_path):
    (tmp_path / "seeds").mkdir()
    (tmp_path / "seeds/late.txt").write_text("The courier left my parcel at the depot.")
    (tmp_path / "seeds/topics.txt").write_text(
        f"Money: invoice, refund\nPost: late.txt\nAccess: login-1, login-2\n- {'token ' * 99}"
    )
    notes = organize("--seeds", "seeds/topics.txt").stderr
    assert "Access: 2 by id or path, 1 as words or text" in notes
    for subject, name in (("billing", "Money"), ("delivery", "Post"), ("login", "Access")):
        assert labels(out)[int(topic_of(out, f"{subject}-9")) - 1] == name


def test_an_example_file_that_is_missing_is_named(organize, tmp_path):
    (tmp_path / "seeds.txt").write_text("Post: parcel, examples/late.txt")
    notes = organize("--seeds", "seeds.txt").stderr
    assert "'examples/late.txt' is neither an id nor a file" in notes
