"""Self-contained HTML pages, from the templates beside this module."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(template_name: str, **context: object) -> str:
    """A filled template. Every value is escaped, so users' text stays text."""
    return _environment().get_template(template_name).render(context)


@cache
def _environment() -> Environment:
    return Environment(
        loader=PackageLoader("flexdoc_cli.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
