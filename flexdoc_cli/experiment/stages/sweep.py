"""Evaluate the experiment at each value of each swept key."""

import pandas as pd

from flexdoc_cli.experiment.frames import load_frame, save_frame
from flexdoc_cli.experiment.plan import Experiment
from flexdoc_cli.experiment.workspace import Workspace
from flexdoc_cli.tasks import progress


def build(experiment: Experiment, workspace: Workspace) -> None:
    variants = experiment.variants
    folders = [
        workspace.stage(variant.experiment, "evaluate") for variant in progress(variants, "Sweeps")
    ]
    swept = [(variant.key, variant.value) for variant in variants]

    def stacked(name: str) -> pd.DataFrame:
        frames = [load_frame(folder, name) for folder in folders]
        return pd.concat(frames, keys=swept, names=["key", "value"]).reset_index(["key", "value"])

    with workspace.writing(experiment.key("sweep")) as folder:
        save_frame(folder, "sweeps", stacked("results"))
        save_frame(folder, "sweep-folds", stacked("folds"), csv=False)
