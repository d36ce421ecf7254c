"""Measure flexdoc's topics beside other tools'. Exits with 1 if a target is missed."""

from importlib.metadata import PackageNotFoundError
from pathlib import Path

import click

from benchmarks import CACHE
from benchmarks.quality.scorecard import summary
from benchmarks.quality.sections import SECTIONS
from benchmarks.tables import write_markdown
from flexdoc_cli.errors import FlexdocError


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--embeddings", is_flag=True, help="Add the section on a pretrained model.")
@click.option("--ablation", is_flag=True, help="Add the section that switches off each step.")
@click.option(
    "--seeds", type=click.IntRange(min=1), default=3, show_default=True, help="How many seeds."
)
@click.option(
    "--markdown",
    type=click.Path(dir_okay=False, path_type=Path),
    default=CACHE / "quality" / "quality.md",
    help="The page whose tables to replace.  [default: .cache/quality/quality.md]",
)
def main(sections: tuple[str, ...], seeds: int, markdown: Path, **extras: bool) -> None:
    wanted = set(sections) or SECTIONS.keys() - extras.keys()
    wanted |= {name for name, is_wanted in extras.items() if is_wanted}
    scorecards = []
    try:
        for name in filter(wanted.__contains__, SECTIONS):
            scorecards.append(SECTIONS[name](range(seeds)))
            click.echo("\n".join(table.text() for table in scorecards[-1].tables))
    except (FlexdocError, PackageNotFoundError) as error:
        raise click.ClickException(str(error)) from None
    targets = summary(scorecards)
    click.echo(targets.text())
    tables = [targets, *(table for section in scorecards for table in section.tables)]
    write_markdown(markdown, "quality", [table.markdown() for table in tables])
    if not all(target.met for section in scorecards for target in section.targets):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
