"""The saved model: one versioned file that places new documents."""

from os import PathLike
from pathlib import Path

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.storage.arrays import load_arrays, save_arrays
from flexdoc_cli.storage.files import replacing
from flexdoc_cli.topics.model import TopicModel

MODEL_FILE = "model.npz"
MODEL_FORMAT = 1
REMEDY = "run `flexdoc organize` to make it again."


def save_model(model: TopicModel, path: str | PathLike[str]) -> None:
    """Write a fitted `Organizer`'s `model_` to a file that `load_model` and `assign` read."""
    with replacing(Path(path)) as temporary:
        save_arrays(temporary, MODEL_FORMAT, *model.to_arrays())


def load_model(path: str | PathLike[str]) -> TopicModel:
    """The model in a file from `save_model`, or in a folder from `flexdoc organize`."""
    file = Path(path) / MODEL_FILE if Path(path).is_dir() else Path(path)
    if not file.is_file():
        raise FlexdocError(f"there is no {file}; name a folder that `flexdoc organize` wrote.")
    arrays, header = load_arrays(file, MODEL_FORMAT, REMEDY)
    del header["format"]
    try:
        return TopicModel.from_arrays(arrays, header)
    except (KeyError, TypeError):
        raise FlexdocError(f"{file} is not a flexdoc model; {REMEDY}") from None
