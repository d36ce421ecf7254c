"""The files of the three levels, and of long documents."""

import random

import pytest

from tests.organize.tickets import by_id, read_rows, ticket_rows, ticket_text, topic_of, write_table
from tests.storage.faults import contents


def long_ticket(*parts):
    chance = random.Random(3)
    return "Hello team,\n\n" + "\n\n".join(ticket_text(chance, *part) for part in parts)


LONG = long_ticket(*[("billing", 8)] * 12, ("login", 12), *[("billing", 8)] * 12)


@pytest.fixture
def with_long(tickets):
    write_table(tickets, [*ticket_rows(), ["long", "", "", LONG]])


def test_the_levels_agree_across_the_files(flexdoc, tmp_path):
    flexdoc("datasets", "export", "demo", "demo.csv")
    flexdoc("organize", "demo.csv", "--topics", 12)
    documents, topics, areas, subtopics = (
        read_rows(tmp_path / f"demo-topics/{name}.csv")
        for name in ("documents", "topics", "areas", "subtopics")
    )
    assert 1 < len(areas) < len(topics) < len(subtopics)
    area_of = {row["topic"]: row["area"] for row in topics}
    for row in documents:
        assert (row["topics"] == "") == (row["status"] != "ok")
        if row["topic"]:
            assert row["area"] == area_of[row["topic"]]
            assert row["subtopic"].startswith(f"T{row['topic']}.S")
    members = [row for row in documents if row["topics"]]
    sets = [set(row["topics"].split(";")) for row in members]
    for row in topics:
        assert int(row["size"]) == sum(row["topic"] in own for own in sets)
    for row in areas:
        assert int(row["size"]) == sum(row["area"] in map(area_of.get, own) for own in sets)
    for row in subtopics:
        assert int(row["size"]) == sum(row["subtopic"] == own["subtopic"] for own in members)


def test_a_long_document_has_the_topic_of_one_passage(organize, with_long, out):
    assert "Cut into passages: 1" in organize().stdout
    billing, login = topic_of(out, "billing-0"), topic_of(out, "login-0")
    assert by_id(out / "documents.csv")["long"]["topics"] == f"{billing};{login}"
    passages = read_rows(out / "passages.csv")
    assert {row["id"] for row in passages} == {"long"}
    texts = [LONG[int(row["start"]) : int(row["end"])] for row in passages]
    assert "".join(texts) == LONG
    (found,) = (text for text, row in zip(texts, passages, strict=True) if row["topic"] == login)
    assert found.strip() == LONG.split("\n\n")[13]
    degree = float(by_id(out / "memberships.csv")["long"][login])
    assert degree == pytest.approx(len(found) / len(LONG), abs=1e-3) and degree < 0.1


def test_passages_can_be_switched_off_and_on(organize, with_long, out):
    organize("--passages", "on")
    assert {row["id"] for row in read_rows(out / "passages.csv")} == {"long"}
    assert len(read_rows(out / "passages.csv")) > 12
    organize("--passages", "off")
    assert not (out / "passages.csv").exists()


def test_passages_follow_a_merge_and_assign_gives_the_same(
    flexdoc, organize, with_long, tickets, out
):
    organize()
    flexdoc("topics", out, "merge", topic_of(out, "billing-0"), topic_of(out, "login-0"))
    assert {row["topic"] for row in read_rows(out / "passages.csv")} == {topic_of(out, "login-0")}
    flexdoc("assign", out, tickets, "--id-column", "ticket", "--out", "again")
    assert "passages.csv" in contents(out.with_name("again"))
    assert contents(out.with_name("again")).items() < contents(out).items()


def test_the_most_typical_documents_are_no_stubs_or_copies(organize, tickets, out):
    words = "invoice refund payment charge receipt subscription discount tax credit balance"
    stubs = [["stub", "", "", words]]
    copies = [[f"copy-{n}", "", "", f"It is all about my {words}. " * 3 + str(n)] for n in range(3)]
    write_table(tickets, ticket_rows() + stubs + copies)
    organize()
    topic = {row["topic"]: row for row in read_rows(out / "topics.csv")}[topic_of(out, "stub")]
    kinds = [id_.split("-")[0] for id_ in topic["most_typical"].split(";")]
    assert kinds == ["copy", "billing", "billing"]
