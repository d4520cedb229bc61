"""Find a CLDF dataset's table of examples, and what its metadata says of it."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from induce.system.errors import InputError
from induce.system.text import checked_lines

TERMS = "cldf.clld.org/v1.0/terms"
_MAX_METADATA = 20_000_000
_REMOTE = re.compile(r"[a-zA-Z][\w+.-]*:|//")


@dataclass
class ExampleTable:
    """A table of examples. Without metadata, it has CLDF's defaults."""

    path: Path
    dialect: dict[str, Any] = field(default_factory=dict)
    """The table's dialect, in the terms of CSV on the Web."""
    columns: dict[str, str] = field(default_factory=dict)
    """The column's name for each property, such as `analyzedWord`."""
    separators: dict[str, str] = field(default_factory=dict)
    nulls: dict[str, list[str]] = field(default_factory=dict)
    """What stands for an empty value, in each column."""
    header: list[str] = field(default_factory=list)


def described_table(metadata: Path, text: str) -> ExampleTable:
    """Return the ExampleTable of the metadata whose JSON is `text`."""
    try:
        group = json.loads(text)
        tables = group.get("tables", [group])
        found = [table for table in tables if _holds_examples(table)]
        if not found:
            raise InputError(
                f"{metadata}: the dataset has no ExampleTable, so it has no sentences. Give the "
                "CSV of a dictionary's entries or a wordlist's forms to --word-list."
            )
        return _table(metadata, group, found[0])
    except InputError:
        raise
    except (ValueError, RecursionError) as error:
        raise InputError(f"{metadata}: the JSON is faulty ({error}). Export it again.") from None
    except (AttributeError, KeyError, TypeError):
        raise InputError(
            f"{metadata}: this does not describe its tables as CLDF does. Check it with "
            "`cldf validate`, or name the CSV of examples."
        ) from None


def table_beside(path: Path) -> ExampleTable:
    """Return a CSV's table as the metadata in its folder describes it, if any does."""
    for metadata in sorted(path.parent.glob("*metadata.json")) if path.is_file() else ():
        try:
            table = described_table(metadata, metadata_text(metadata))
        except InputError:
            continue  # another dataset's, or of no use; the CSV has its header
        if table.path.resolve() == path.resolve():
            table.path = path
            return table
    return ExampleTable(path)


def metadata_text(path: Path) -> str:
    if path.stat().st_size > _MAX_METADATA:
        raise InputError(f"{path} has more than {_MAX_METADATA:,} bytes. Name the CSV of examples.")
    return "\n".join(line for _, line in checked_lines(path))


def _holds_examples(table: dict[str, Any]) -> bool:
    return str(table.get("dc:conformsTo")).endswith("#ExampleTable")


def _table(metadata: Path, group: dict[str, Any], description: dict[str, Any]) -> ExampleTable:
    folder, url = metadata.parent, description["url"]
    path = folder / unquote(url)
    if _REMOTE.match(url) or not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(
            f"{metadata}: the table {url[:100]!r} is outside the dataset's folder, so it is not "
            "read. Copy it beside the metadata, or name the CSV itself."
        )
    table = ExampleTable(path, {**(description.get("dialect") or group.get("dialect") or {})})
    for column in description["tableSchema"]["columns"]:
        name = str(column.get("name") or column["titles"])
        table.header.append(name)
        table.columns.setdefault(str(column.get("propertyUrl")).partition("#")[2], name)
        table.separators[name] = str(column.get("separator") or "")
        null = column.get("null", [])
        table.nulls[name] = null if isinstance(null, list) else [null]
    return table
