"""An output folder in which flexdoc replaces only its own files, a whole group at a time.

`.flexdoc/ledger.json` holds the digest of every file that flexdoc wrote there. New files are made
in `.flexdoc/staging/`, entered in the ledger as pending, and then moved into place. So a run that
is killed leaves either the earlier files, or a list of moves that the next run finishes.
"""

import json
import logging
import shutil
import warnings
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from flexdoc_cli.errors import FlexdocError, FlexdocWarning
from flexdoc_cli.storage.files import file_digest, flush_to_disk, replacing

STATE = ".flexdoc"
LEDGER = "ledger.json"
LEDGER_FORMAT = 1

log = logging.getLogger("flexdoc")


def written_files(folder: Path) -> set[Path]:
    """The files under `folder` that flexdoc put there when it was an output folder."""
    return {folder / name for name in _names(_read_ledger(folder))}


@contextmanager
def output_folder(path: Path) -> Iterator["OutputFolder"]:
    """Open `path` for writing, waiting for any other run that has it open."""
    from filelock import FileLock, Timeout

    lock = FileLock(path / STATE / "lock")
    try:
        (path / STATE).mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        log.info("Waiting for another flexdoc to finish with %s", path)
        lock.acquire()
    except OSError as error:
        raise FlexdocError(
            f"cannot write to the folder {path}: {error.strerror}; choose another with --out."
        ) from None
    try:
        yield OutputFolder(path)
    finally:
        lock.release()


def finish_moves(path: Path) -> None:
    """Before reading several files of a group: complete a replacement that is half done."""
    if _read_ledger(path)["pending"]:
        with output_folder(path):
            pass


class OutputFolder:
    """A locked output folder. Files belong to named groups, each made under one key."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._staging = path / STATE / "staging"
        self._ledger = _read_ledger(path)
        for unfinished in (path / STATE).glob(f".*.{LEDGER}"):
            unfinished.unlink()
        self._finish_pending()

    def groups(self) -> list[str]:
        """The names of the groups in the folder."""
        return list(self._ledger["groups"])

    def files(self, group: str) -> list[str]:
        """The names of a group's files."""
        return list(self._ledger["groups"][group]["files"])

    def is_fresh(self, group: str, key: str) -> bool:
        """Whether the group was made under `key` and all its files are still as written."""
        entry = self._ledger["groups"].get(group)
        return (
            entry is not None
            and entry["key"] == key
            and all(self._has(name, digest) for name, digest in entry["files"].items())
        )

    def require_free(self, names: Iterable[str], replaced: Container[str] | None = None) -> None:
        """Refuse names taken by something flexdoc did not write, or by a group not `replaced`."""
        ours = {name: group for group in self.groups() for name in self.files(group)}
        for name in names:
            target = self.path / name
            if replaced is not None and name in ours and ours[name] not in replaced:
                raise FlexdocError(
                    f"{target} is part of another flexdoc command's result; "
                    "choose another folder with --out."
                )
            files_as_folders = [
                folder for folder in target.parents if folder.exists() and not folder.is_dir()
            ]
            taken = name not in ours and (target.exists() or target.is_symlink())
            if taken or files_as_folders:
                raise FlexdocError(
                    f"{(files_as_folders or [target])[0]} exists and flexdoc did not write it; "
                    "move it, or choose another folder with --out."
                )

    @contextmanager
    def writing(self, group: str, key: str = "", outdates: Iterable[str] = ()) -> Iterator[Path]:
        """An empty folder whose files replace those of `group` if the block finishes.

        The groups in `outdates` were made from the files being replaced, and go at the same time.
        """
        gone: dict[str, Any] = {name: {"key": None, "files": {}} for name in outdates}
        self._staging.mkdir()
        try:
            yield self._staging
            files = {}
            for path in sorted(self._staging.rglob("*")):
                if path.is_file():
                    flush_to_disk(path)
                    files[path.relative_to(self._staging).as_posix()] = file_digest(path)
            self.require_free(files, replaced={group, *gone})
        except BaseException:
            shutil.rmtree(self._staging, ignore_errors=True)
            raise
        self._ledger["pending"] = gone | {group: {"key": key, "files": files}}
        self._save_ledger()
        self._finish_pending()

    def _finish_pending(self) -> None:
        groups, pending = self._ledger["groups"], self._ledger["pending"]
        old = {n: d for group in pending for n, d in groups.get(group, {}).get("files", {}).items()}
        new = {
            name: digest for entry in pending.values() for name, digest in entry["files"].items()
        }
        dropped = sorted(old.keys() - new.keys())
        staged = [name for name in new if (self._staging / name).exists()]
        # All reading comes first, so that old and new files stand side by side only for an instant.
        for name in (*dropped, *staged):
            self._keep_if_changed(name, old.get(name))
        for name in dropped:
            (self.path / name).unlink(missing_ok=True)
        for name in staged:
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self._staging / name).replace(self.path / name)
        if pending:
            merged = groups | pending
            self._ledger["groups"] = {n: e for n, e in merged.items() if e["key"] is not None}
            self._ledger["pending"] = {}
            self._save_ledger()
        shutil.rmtree(self._staging, ignore_errors=True)

    def _keep_if_changed(self, name: str, digest: str | None) -> None:
        """Move aside a file that was changed since we wrote it: it may hold someone's edits."""
        path = self.path / name
        if not path.exists() or self._has(name, digest):
            return
        candidates = (path.with_stem(f"{path.stem}.changed-{number}") for number in count(1))
        kept = next(candidate for candidate in candidates if not candidate.exists())
        self._ledger["kept"].append(kept.relative_to(self.path).as_posix())
        self._save_ledger()
        path.rename(kept)
        warnings.warn(
            f"{path} was changed after flexdoc wrote it; that version is kept as {kept.name}.",
            FlexdocWarning,
            stacklevel=2,
        )

    def _has(self, name: str, digest: str | None) -> bool:
        path = self.path / name
        return path.is_file() and file_digest(path) == digest

    def _save_ledger(self) -> None:
        with replacing(self.path / STATE / LEDGER) as temporary:
            temporary.write_text(json.dumps(self._ledger, indent=1), encoding="utf-8")


def _names(ledger: dict[str, Any]) -> list[str]:
    groups = [*ledger["groups"].values(), *ledger["pending"].values()]
    return [name for group in groups for name in group["files"]] + ledger["kept"]


def _read_ledger(folder: Path) -> dict[str, Any]:
    path = folder / STATE / LEDGER
    if not path.is_file():
        return {"format": LEDGER_FORMAT, "groups": {}, "pending": {}, "kept": []}
    try:
        ledger = json.loads(path.read_bytes())
        version = int(ledger["format"])
        # A folder may come from someone else, and its ledger must not lead us out of it.
        names = map(Path, _names(ledger)) if version <= LEDGER_FORMAT else ()
        if any(name.anchor or ".." in name.parts for name in names):
            raise ValueError
    except (ValueError, KeyError, TypeError, AttributeError):
        raise FlexdocError(
            f"{path}, flexdoc's list of its own files, is damaged; move {folder} out of the way "
            "or choose another folder with --out."
        ) from None
    if version > LEDGER_FORMAT:
        raise FlexdocError(
            f"{folder} has format version {version}, but this flexdoc reads up to version "
            f"{LEDGER_FORMAT}; upgrade flexdoc."
        )
    return ledger
