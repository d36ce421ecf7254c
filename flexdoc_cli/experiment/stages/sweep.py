"""Evaluate the experiment at each value of each swept key."""

from pathlib import Path

import pandas as pd

from flexdoc_cli.errors import FlexdocError
from flexdoc_cli.experiment.frames import load_frame, save_frame
from flexdoc_cli.experiment.plan import Experiment, Variant
from flexdoc_cli.experiment.workspace import Workspace
from flexdoc_cli.tasks import progress


def build(experiment: Experiment, workspace: Workspace) -> None:
    variants = experiment.variants
    folders = [_evaluate(variant, workspace) for variant in progress(variants, "Sweeps")]
    swept = [(variant.key, variant.value) for variant in variants]

    def stacked(name: str) -> pd.DataFrame:
        frames = [load_frame(folder, name) for folder in folders]
        return pd.concat(frames, keys=swept, names=["key", "value"]).reset_index(["key", "value"])

    with workspace.writing(experiment.key("sweep")) as folder:
        save_frame(folder, "sweeps", stacked("results"))
        save_frame(folder, "sweep-folds", stacked("folds"), csv=False)


def _evaluate(variant: Variant, workspace: Workspace) -> Path:
    try:
        return workspace.stage(variant.experiment, "evaluate")
    except FlexdocError as error:
        raise FlexdocError(f"sweep at {variant.key}={variant.value}: {error}") from None
