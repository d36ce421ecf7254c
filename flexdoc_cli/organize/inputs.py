"""The documents that a command was given, and how to read them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from flexdoc_cli.corpus.documents import STANDARD_INPUT, read_documents
from flexdoc_cli.topics.documents import Documents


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
        documents = read_documents(
            self.paths,
            text_columns=self.text_columns,
            id_column=self.id_column,
            label_column=self.label_column,
            encoding=self.encoding,
            usual_text_columns=usual_text_columns,
        )
        return replace(documents, name=self.name)
