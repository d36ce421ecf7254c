"""What was measured on, and how."""

from flexdoc_cli.corpus.catalogue import catalogue
from flexdoc_cli.evaluation.scores import accuracy_ceiling, majority_rate
from flexdoc_cli.experiment.presentation.results import Results
from flexdoc_cli.experiment.presentation.wording import percent
from flexdoc_cli.report.tables import Table
from flexdoc_cli.report.write_up import Block


def collection_blocks(results: Results) -> list[Block]:
    data = results.data
    blocks: list[Block] = [
        f"{len(data.classes):,} documents in {len(data.class_names)} classes, over "
        f"{len(data.terms):,} terms. The largest class holds "
        f"{percent(majority_rate(data.classes))}% of them."
    ]
    if entry := catalogue().get(results.settings.dataset.name or ""):
        blocks.append(f"{entry.title}. {entry.note} Credit: {entry.credit.rstrip('.')}.")
    if (ceiling := accuracy_ceiling(data.classes, data.groups)) < 1:
        blocks.append(
            "Some documents appear more than once, under different classes. That caps accuracy "
            f"on the true classes at {percent(ceiling)}%."
        )
    if noise := len(data.ids) - len(data.classes):
        blocks.append(f"{noise:,} off-topic documents are added; they are clustered, not scored.")
    blocks += data.notes(results.experiment.n_folds, results.settings.max_scored)
    if data.left_out:
        caption = f"{len(data.left_out):,} documents of the source are left out."
        blocks.append(Table("left-out", caption, ["Id", "Why"], list(data.left_out.items()), True))
    return blocks


def method_blocks(results: Results) -> list[Block]:
    experiment, settings = results.experiment, results.settings
    blocks: list[Block] = [
        "The vocabulary, the idf weights and the clusterings read no labels. In every protocol "
        "they are fitted once, on the whole collection. As in paper 1, the number of classes "
        "bounds the number of clusters unless the config does."
    ]
    for name in dict.fromkeys(fit.protocol for fit in experiment.fits):
        protocol = experiment.protocol(name)
        folds = (
            "Descriptors are chosen from each fold's training rows, and copies of a document stay "
            "in one fold."
            if protocol.held_out
            else "Descriptors are chosen on all documents before cross-validation, so the test "
            "rows and their cluster labels take part in that choice, as in the paper."
        )
        blocks.append(
            f"Clustering under {name}: fuzzifier {protocol.fuzzifier}, gamma factor "
            f"{protocol.gamma_scale}, {'unit' if protocol.scale_rows else 'unscaled'} rows, "
            f"{settings.clustering.descriptors} descriptors per cluster, {settings.folds} folds. "
            + folds
        )
    selection, reading = settings.selection, settings.selection.reading
    splits = {
        "paper": f"{selection.repeats} random stratified half splits",
        "cv10": f"{settings.folds} stratified folds that keep copies together",
    }
    blocks += [
        f"Selection under {name}: {splits[name]}, selecting on training rows only, with "
        f"k = {selection.centroids} and v = {selection.terms}; weighting: {reading.weighting}, "
        f"unit rows: {reading.unit_rows}, NC: {reading.nc}, k-NN: {reading.knn}."
        for name in dict.fromkeys(protocol for protocol, _ in experiment.selections)
    ]
    return [*blocks, f"Seed {settings.seed}. manifest.json has every setting, digest and version."]
