"""Score every method's terms with every classifier."""

import warnings

from flexdoc_cli.errors import FlexdocWarning
from flexdoc_cli.experiment.frames import save_frame
from flexdoc_cli.experiment.plan import Experiment
from flexdoc_cli.experiment.scoring import score_trials
from flexdoc_cli.experiment.stages.preprocess import load_data
from flexdoc_cli.experiment.trials import ClassificationTrial, plan_trials
from flexdoc_cli.experiment.workspace import Workspace


def build(experiment: Experiment, workspace: Workspace) -> None:
    data = load_data(experiment, workspace)
    for note in data.notes(experiment.n_folds, experiment.settings.max_scored):
        warnings.warn(f"{experiment.settings.name}: {note}", FlexdocWarning, stacklevel=1)
    trials = plan_trials(experiment, workspace, data)
    cells, folds = score_trials(trials, ClassificationTrial.run, data, "Classifying")
    with workspace.writing(experiment.key("evaluate")) as folder:
        save_frame(folder, "results", cells.drop(columns="selector"))
        save_frame(folder, "folds", folds.drop(columns="selector"))
