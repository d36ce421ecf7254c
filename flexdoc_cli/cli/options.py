"""Options that several commands share."""

import click

jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Cores to use. The result does not depend on it.  [default: all]",
)
scheduler = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the tasks on this Dask cluster."
)
