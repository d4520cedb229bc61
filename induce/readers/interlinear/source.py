"""An interlinear file that is being read, and the tiers that are taken from it."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from induce.readers.source import CorpusFile
from induce.system.errors import InputError

ROLES = ("words", "morphemes", "gloss", "tag", "translation", "text", "reference")
_OTHER_NAMES = {
    **{"word": "words", "morpheme": "morphemes", "glosses": "gloss", "tags": "tag"},
    **{"pos": "tag", "translations": "translation", "ref": "reference"},
}
_TIERS_SHOWN = 100


def tiers_named(option: str | None) -> dict[str, str]:
    """Parse `--tiers words=tx,gloss=ge`. The empty name, as in `tag=`, says to take no tier."""
    named: dict[str, str] = {}
    for item in filter(str.strip, re.split(r"[,;](?=[^,;=]*=|\s*$)", option or "")):
        role, equals, name = (part.strip() for part in item.partition("="))
        role = _OTHER_NAMES.get(role.lower(), role.lower())
        if not equals or role not in ROLES:
            raise InputError(
                f"--tiers cannot have '{item}'. Write such as words=NAME,gloss=NAME, with any of "
                f"{', '.join(ROLES)}."
            )
        if role in named:
            raise InputError(f"--tiers names the {role} twice. Keep one of the two.")
        named[role] = name.removeprefix("\\")
    return named


@dataclass
class InterlinearFile:
    """What a reader of interlinear text is given."""

    path: Path
    file: CorpusFile
    lines: Iterator[tuple[int, str]]
    """The numbered lines from the first on, still to be passed to `file.check`."""
    named: dict[str, str]
    """The tiers that `--tiers` names, by role."""
    letters: str = ""
    taken: dict[str, str] = field(default_factory=dict)
    """The tiers that the reader took, by role. It fills this in, for the log."""

    def check_named(self, tiers: Collection[str]) -> None:
        """Refuse a name in `--tiers` that is none of the file's `tiers`."""
        for role, name in self.named.items():
            if name and name not in tiers:
                raise self.no_tier(f"no tier is named '{name}'", role, tiers)

    def no_tier(self, cause: str, role: str, tiers: Collection[str]) -> InputError:
        names = ", ".join(list(tiers)[:_TIERS_SHOWN]) or "none"
        return InputError(
            f"{self.file.name}: {cause}. Name one with --tiers {role}=NAME. The tiers are: {names}."
        )
