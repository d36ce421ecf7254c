"""From a sample's space to its rows' topics, before guides and refinement have their say."""

from dataclasses import dataclass

import numpy as np

from flexdoc_cli.threads import map_threads
from flexdoc_cli.topics import levels
from flexdoc_cli.topics.bottleneck import move_blocks
from flexdoc_cli.topics.consensus import agreed_groups, grow_tree
from flexdoc_cli.topics.rows import consecutive
from flexdoc_cli.topics.sample import Sample
from flexdoc_cli.topics.settings import TopicSettings
from flexdoc_cli.topics.space import Space


@dataclass(frozen=True)
class Partition:
    space: Space
    topics: np.ndarray  # for each row
    n_areas: int


def find_partition(
    sample: Sample,
    term_weights: np.ndarray,
    n_topics: int | None,
    fewest_topics: int,
    settings: TopicSettings,
    random: np.random.Generator,
) -> Partition:
    """`n_topics` is None to choose it; the space then has room for `fewest_topics` at least."""
    most = levels.most_topics(sample.n_distinct, settings)
    # A number that is yet to be chosen is seldom the most that is allowed.
    expected = n_topics or max(-(-3 * most // 4), fewest_topics)
    n_dimensions = expected + settings.spare_dimensions
    space = Space.of(sample.rows, sample.columns, term_weights, n_dimensions, settings, random)
    n_parts = min(settings.parts_per_topic * expected + 1, sample.n_distinct)
    generators = random.spawn(settings.runs)
    trees = map_threads(lambda one: grow_tree(space, n_parts, settings, one), generators)

    n_topics = n_topics or levels.choose_topics(trees, most, settings)
    topics = consecutive(agreed_groups(trees, n_topics, settings, random))
    for tree in trees[: settings.block_rounds]:
        blocks = consecutive(tree.part_of * n_topics + topics)
        topics = move_blocks(sample.rows, sample.columns, blocks, topics, settings.block_rows)
    return Partition(space, topics, levels.choose_areas(trees, n_topics, settings))
