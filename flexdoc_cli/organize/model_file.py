"""The saved model: one versioned file that places new documents."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.storage.arrays import load_arrays, save_arrays
from flexdoc_cli.storage.files import replacing
from flexdoc_cli.topics.model import TopicModel

MODEL_FILE = "model.npz"
MODEL_FORMAT = 1
REMEDY = "run `flexdoc organize` to make it again."


def save_model(
    model: TopicModel, path: str | PathLike[str], text_columns: Sequence[str] = ()
) -> None:
    """Write a fitted `Organizer`'s `model_` to a file that `load_model` and `assign` read.

    `assign` reads a table by `text_columns`, if it has them and the user names no others.
    """
    arrays, header = model.to_arrays()
    with replacing(Path(path)) as temporary:
        save_arrays(
            temporary, MODEL_FORMAT, arrays, {"model": header, "text_columns": list(text_columns)}
        )


def load_model(path: str | PathLike[str]) -> TopicModel:
    """The model in a file from `save_model`, or in a folder from `flexdoc organize`."""
    return load_model_and_columns(Path(path))[0]


def load_model_and_columns(path: Path) -> tuple[TopicModel, list[str]]:
    file = path / MODEL_FILE if path.is_dir() else path
    if not file.is_file():
        raise FlexdocError(f"there is no {file}; name a folder that `flexdoc organize` wrote.")
    arrays, header = load_arrays(file, MODEL_FORMAT, REMEDY)
    try:
        return TopicModel.from_arrays(arrays, header["model"]), header["text_columns"]
    except (KeyError, TypeError):
        raise FlexdocError(f"{file} is not a flexdoc model; {REMEDY}") from None
