"""The page, tables and figures of one experiment."""

from flexdoc_cli.experiment.plan import Experiment
from flexdoc_cli.experiment.presentation.baselines import baseline_table, contests, tally
from flexdoc_cli.experiment.presentation.clusters import cluster_conclusions, cluster_sections
from flexdoc_cli.experiment.presentation.method import collection_blocks, method_blocks
from flexdoc_cli.experiment.presentation.results import Results
from flexdoc_cli.experiment.presentation.selection import selection_conclusions, selection_sections
from flexdoc_cli.experiment.presentation.sweeps import sweep_blocks
from flexdoc_cli.experiment.workspace import Workspace
from flexdoc_cli.report.write_up import Section, write_up


def build(experiment: Experiment, workspace: Workspace) -> None:
    folders = [workspace.stage(experiment, stage) for stage in experiment.stages("evaluate")]
    results = Results(experiment, folders)
    conclusions = [*cluster_conclusions(results), *selection_conclusions(results)]
    if against := contests(results):
        better, worse, even = tally(lead for each in against for lead in each.leads.values())
        conclusions.append(
            f"Against simpler ways of choosing as many terms, the methods are significantly "
            f"better in {better} comparisons, worse in {worse}, and not told apart in {even}."
        )
    sections = [
        Section("What was found", conclusions),
        Section("The collection", collection_blocks(results)),
        *cluster_sections(results),
        *selection_sections(results),
        Section("Baselines", [baseline_table("baselines", against)] if against else []),
        Section("Sweeps", sweep_blocks(results)),
        Section("How it was measured", method_blocks(results)),
    ]
    with workspace.writing(experiment.key("report")) as folder:
        write_up(folder, f"flexdoc experiment: {experiment.settings.name}", sections)
