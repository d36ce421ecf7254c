"""The documents that a command was given, and how to read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from flexdoc_cli.corpus.documents import STANDARD_INPUT, Documents, read_documents
from flexdoc_cli.report.findings import Groups, Source


@dataclass(frozen=True)
class Inputs:
    paths: Sequence[Path]
    text_columns: Sequence[str] = ()
    id_column: str | None = None
    label_column: str | None = None
    encoding: str | None = None

    @property
    def name(self) -> str:
        """The first path's name; a file's without its suffix."""
        path = self.paths[0]
        if str(path) == STANDARD_INPUT:
            return "stdin"
        if path.is_dir():
            return path.resolve().name
        return path.stem.removesuffix(".tar")

    def read(self, usual_text_columns: Sequence[str] = ()) -> Documents:
        return read_documents(
            self.paths,
            text_columns=self.text_columns,
            id_column=self.id_column,
            label_column=self.label_column,
            encoding=self.encoding,
            usual_text_columns=usual_text_columns,
        )

    def source(self, documents: Documents, groups: Groups | None = None) -> Source:
        columns = dict(documents.columns)
        if not documents.text_columns:
            # Files have no column of text, and a spreadsheet of file names alone says little.
            columns.setdefault("text", documents.texts)
        problems = [problem or "" for problem in documents.problems]
        return Source(
            self.name,
            documents.ids,
            documents.texts,
            problems,
            columns,
            documents.text_columns,
            groups,
        )
