"""Read a user's documents from any mix of files, folders, archives and standard input."""

import os
import sys
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from flexdoc_cli.corpus.batch import column_of, concatenate, documents_of_table, unreadable
from flexdoc_cli.corpus.columns import fold
from flexdoc_cli.corpus.contents import MAIL_SUFFIXES, check_supported, is_document, read_contents
from flexdoc_cli.corpus.decoding import check_encoding, decode
from flexdoc_cli.corpus.files import (
    is_archive,
    printable,
    read_file,
    suffix_of,
    walk,
)
from flexdoc_cli.corpus.limits import Ambiguous, Unreadable, naming
from flexdoc_cli.corpus.sources import require_exists
from flexdoc_cli.corpus.table import InputTable
from flexdoc_cli.corpus.tables import TABLE_READERS, delimited_table, table_suffix
from flexdoc_cli.errors import FlexdocError, FlexdocWarning
from flexdoc_cli.tasks import progress
from flexdoc_cli.topics.documents import Documents

STANDARD_INPUT = "-"
REPEATS_SHOWN = 10


def read_documents(
    paths: Sequence[str | Path],
    *,
    text_columns: Sequence[str] = (),
    id_column: str | None = None,
    label_column: str | None = None,
    encoding: str | None = None,
    usual_text_columns: Sequence[str] = (),
) -> Documents:
    """Every document at `paths`; one that cannot be read is there too, with its problem.

    Without `text_columns`, a table's text is in `usual_text_columns` if it has them all, and is
    otherwise looked for.
    """
    check_encoding(encoding)
    other_columns = [name for name in (id_column, label_column) if name]
    reader = _Reader(text_columns, usual_text_columns, other_columns, encoding)
    batches = []
    for path, name in zip(map(Path, paths), _names(paths), strict=True):
        with naming(_place(path)):
            try:
                batches.append(reader.path(path, name, alone=len(paths) == 1))
            except Unreadable as reason:
                if len(paths) == 1 or isinstance(reason, Ambiguous):
                    raise
                batches.append(unreadable(name, reason))
    documents = concatenate(batches)
    with naming(", ".join(_place(Path(path)) for path in paths[:3])):
        if not documents.ids:
            raise Unreadable("no documents there; hidden files and flexdoc's own are not read.")
        if all(documents.problems) and not documents.columns:
            # The problems say more than that a column is missing.
            blank = {name: [""] * len(documents.ids) for name in other_columns}
            documents = replace(documents, columns=blank)
            id_column = None
        elif text_columns and not documents.text_columns:
            warnings.warn(
                "--text-column has no effect, as no table was read; files are read whole.",
                FlexdocWarning,
                stacklevel=2,
            )
        if label_column:
            classes = [cell.strip() for cell in column_of(documents, label_column)]
            documents = replace(documents, classes=classes)
        if id_column:
            pairs = zip(column_of(documents, id_column), documents.ids, strict=True)
            ids = [given.strip() or f"(no id) {place}" for given, place in pairs]
            documents = replace(documents, ids=ids)
        check_unique(documents.ids, id_column)
    return documents


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """A small text file in any encoding."""
    check_encoding(encoding)
    with naming(path):
        return decode(_bytes_at(Path(path)), encoding)


def read_table(path: str | Path, encoding: str | None = None) -> dict[str, list[str]]:
    """The columns of a table in any format, by name."""
    check_encoding(encoding)
    with naming(path):
        read = TABLE_READERS.get(suffix_of(str(path)), delimited_table)
        table = read(_bytes_at(Path(path)), encoding, ())
        for row, problem in table.problems.items():
            raise Unreadable(f"row {row + 1}: {problem}")
    return table.columns


@dataclass(frozen=True)
class _Reader:
    text_columns: Sequence[str]
    usual_text_columns: Sequence[str]
    other_columns: Sequence[str]
    encoding: str | None

    @property
    def wanted(self) -> list[str]:
        return [*self.text_columns, *self.other_columns]

    def path(self, path: Path, name: str, alone: bool) -> Documents:
        """The documents at a path that the user named."""
        is_stream = str(path) == STANDARD_INPUT or path.is_fifo() or path.is_char_device()
        if not is_stream:
            require_exists(path)
            if path.is_dir() or is_archive(path.name):
                return self._container(path, "" if alone else f"{name}/")
        suffix = suffix_of(path.name)
        check_supported(suffix)
        many = is_stream or suffix in (*TABLE_READERS, *MAIL_SUFFIXES, "")
        data = _bytes_at(path) if many else read_file(str(path))
        prefix = "" if alone else f"{name}:"
        if suffix in ("", ".txt", ".dat") and not is_document(data):
            suffix = table_suffix(data, self.encoding, self.wanted) or suffix
            if is_stream and suffix not in TABLE_READERS:
                lines = [line for line in decode(data, self.encoding).split("\n") if line.strip()]
                return documents_of_table(InputTable({"text": lines}), prefix, ["text"], ())
        if suffix in TABLE_READERS:
            return self._table(data, suffix, prefix)
        return self._file(data, suffix, name)

    def _container(self, path: Path, prefix: str) -> Documents:
        """The documents in a folder or archive, in order of name, with folders as classes."""
        batches: list[tuple[str, Documents]] = []
        tables: list[tuple[str, bytes]] = []
        for name, read in progress(walk(path), "Reading"):
            suffix = suffix_of(name)
            try:
                check_supported(suffix)
                data = read()
                if suffix in TABLE_READERS:
                    tables.append((name, data))
                else:
                    batches.append((name, self._file(data, suffix, prefix + name)))
            except Unreadable as reason:
                batches.append((name, unreadable(prefix + name, reason)))
        # A few tables among many documents describe those documents and are not more of them.
        outnumbered = len(tables) < sum(any(batch.texts) for _, batch in batches)
        ambiguous = []
        for name, data in tables:
            try:
                if outnumbered:
                    raise Unreadable("a table among documents: to read its rows, name it as a path")
                batch = self._table(data, suffix_of(name), f"{prefix}{name}:")
                batch = batch if batch.ids[1:] else replace(batch, ids=[prefix + name])
                batches.append((name, batch))
            except Unreadable as reason:
                batches.append((name, unreadable(prefix + name, reason)))
                if isinstance(reason, Ambiguous):
                    ambiguous.append(f"{name}: {reason}")
        if ambiguous and all(all(batch.problems) for _, batch in batches):
            raise Ambiguous(ambiguous[0])
        batches.sort(key=lambda pair: pair[0])
        folders = _first_folders([name for name, _ in batches])
        in_order = [batch for _, batch in batches]
        if len(set(filter(None, folders))) > 1:
            in_order = list(map(_in_folder, in_order, folders))
        return concatenate(in_order)

    def _table(self, data: bytes, suffix: str, prefix: str) -> Documents:
        table = TABLE_READERS[suffix](data, self.encoding, self.wanted)
        names = self.text_columns
        if not names and {*map(fold, self.usual_text_columns)} <= {*map(fold, table.columns)}:
            names = self.usual_text_columns
        return documents_of_table(table, prefix, names, self.other_columns)

    def _file(self, data: bytes, suffix: str, name: str) -> Documents:
        contents = read_contents(data, suffix, self.encoding)
        batches = [
            Documents(
                ids=[f"{name}:{number}" if len(contents) > 1 else name],
                texts=[content.text],
                problems=[content.problem or ""],
                columns={header: [value] for header, value in (content.headers or {}).items()},
            )
            for number, content in enumerate(contents, start=1)
        ]
        return concatenate(batches)


def _in_folder(batch: Documents, folder: str) -> Documents:
    """With `folder` as every document's class, and as a column unless there is one so named."""
    classes = [folder] * len(batch.ids)
    columns = {**batch.columns, "folder": batch.columns.get("folder", classes)}
    return replace(batch, columns=columns, classes=classes)


def _first_folders(names: list[str]) -> list[str]:
    """Each file's folder at the first level where the files differ; empty if it has none."""
    folders = [name.split("/")[:-1] for name in names]
    shared = len(os.path.commonprefix(folders))  # noqa: RUF071 (lists of parts)
    return ["".join(parts[shared : shared + 1]) for parts in folders]


def _names(paths: Sequence[str | Path]) -> list[str]:
    """Each path's name, or the whole of it where two have the same name."""
    names = [Path(os.path.abspath(path)).name for path in paths]  # noqa: PTH100 (keeps links)
    counts = Counter(names)
    return [
        printable(name if counts[name] == 1 else Path(path).as_posix())
        for path, name in zip(paths, names, strict=True)
    ]


def _place(path: Path) -> str:
    return "standard input" if str(path) == STANDARD_INPUT else printable(str(path))


def _bytes_at(path: Path) -> bytes:
    if str(path) == STANDARD_INPUT:
        return sys.stdin.buffer.read()
    require_exists(path)
    try:
        return path.read_bytes()
    except OSError as error:
        raise Unreadable(f"cannot be opened ({error.strerror})") from None


def check_unique(ids: Sequence[str], id_column: str | None) -> None:
    if len(set(ids)) == len(ids):
        return
    repeated = [name for name, count in Counter(ids).items() if count > 1]
    listed = ", ".join(map(repr, repeated[:REPEATS_SHOWN]))
    more = f" and {len(repeated) - REPEATS_SHOWN:,} more" if repeated[REPEATS_SHOWN:] else ""
    remedy = "choose another --id-column, or none" if id_column else "give each file only once"
    raise FlexdocError(f"these ids are repeated: {listed}{more}; {remedy}.")
