"""The templates of pages and documents."""

from collections.abc import Callable
from importlib.resources import files
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import jinja2


def template(name: str, escape: Callable[[Any], str] | None = None) -> "jinja2.Template":
    """Every value is escaped: by `escape`, or else as HTML."""
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("induce.output"),
        autoescape=escape is None,
        finalize=escape,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(commas="{:,.0f}".format, percent="{:.0%}".format)
    return environment.get_template(name)


def inlined(*names: str) -> str:
    """Our own styles or scripts, to stand inside a page."""
    from markupsafe import Markup

    folder = files("induce.output") / "templates"
    return Markup("\n".join((folder / name).read_text("utf-8") for name in names))
