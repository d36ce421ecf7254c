"""Which files each command writes, and where. They replace the earlier ones as one group."""

import os
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.organize.model_file import INDEX_FILE, MODEL_FILE
from flexdoc_cli.organize.result import Result, save_result
from flexdoc_cli.report import topic_files
from flexdoc_cli.report.explorer import write_explorer
from flexdoc_cli.storage.folder import OutputFolder, output_folder
from flexdoc_cli.threads import thread_count
from flexdoc_cli.topics.findings import Findings

Writers = Mapping[str, Callable[[Path, Findings], None]]

EXPLORER = "report.html"
GROUPS_FILE = "groups.csv"
PASSAGES_FILE = "passages.csv"

_ASSIGN_WRITERS: Writers = {
    "documents.xlsx": topic_files.write_documents_xlsx,
    "documents.csv": topic_files.write_documents_csv,
    "memberships.csv": topic_files.write_memberships_csv,
}
_ORGANIZE_WRITERS: Writers = {
    **_ASSIGN_WRITERS,
    "topics.csv": topic_files.write_topics_csv,
    "areas.csv": topic_files.write_areas_csv,
    "subtopics.csv": topic_files.write_subtopics_csv,
    EXPLORER: write_explorer,
}
_FILES = {"assign": [*_ASSIGN_WRITERS], "organize": [*_ORGANIZE_WRITERS, MODEL_FILE, INDEX_FILE]}


def require_room(out: Path, command: str, inputs: Iterable[Path], grouped: bool = False) -> None:
    """Refuse, before the long work, a folder where `command` would replace what it must not."""
    nearest = next(path for path in (out, *out.absolute().parents) if path.exists())
    if nearest != out and nearest.is_dir() and os.access(nearest, os.W_OK):
        return  # Not made yet, so that a run that fails leaves no empty folder.
    names = _FILES[command] + ([GROUPS_FILE] if grouped else [])
    with output_folder(out) as folder:
        folder.require_free(names, replaced={command})
        earlier = folder.files(command) if command in folder.groups() else []
    replaced = {(out / name).resolve() for name in earlier}
    for path in inputs:
        if path.resolve() in replaced:
            raise FlexdocError(
                f"{path} is an input, and this run would replace it; "
                "choose another folder with --out."
            )


def write_assigned(folder: OutputFolder, findings: Findings) -> None:
    with folder.writing("assign") as staging:
        _write_all(_ASSIGN_WRITERS, staging, findings)


def write_organized(folder: OutputFolder, result: Result) -> None:
    writers = {**_ORGANIZE_WRITERS, INDEX_FILE: lambda path, _: save_result(path.parent, result)}
    if result.groups:
        writers[GROUPS_FILE] = topic_files.write_groups_csv
    with folder.writing("organize") as staging:
        _write_all(writers, staging, result)


def _write_all(writers: Writers, staging: Path, findings: Findings) -> None:
    if len(findings.assignment.passages.document):
        writers = {**writers, PASSAGES_FILE: topic_files.write_passages_csv}
    # Compressing and disk work overlap with the rest. Unlike the shared pool, this one waits for
    # its threads after a failure, so that none writes into a folder that is being cleared.
    with ThreadPoolExecutor(thread_count()) as pool:
        list(pool.map(lambda name: writers[name](staging / name, findings), writers))
