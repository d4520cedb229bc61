"""Stream the elements of a user's XML file, within limits."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from induce.system.errors import InputError
from induce.system.text import DAMAGE, Lines, display_name, open_bytes

MAX_BYTES = 1_000_000_000
MAX_DEPTH = 100
MAX_TEXT = 4_000_000
"""The most bytes from the start of one element to that of the next."""
MAX_PARTS = 2_000_000
"""The most elements inside one that is read whole."""
OPENING = 8000
"""How many bytes may precede the elements that show what kind of XML a file is."""
_BLOCK = 1 << 16


def opening_lines(path: Path) -> list[str]:
    """Return enough of a file's lines to tell its format, whatever their length and encoding."""
    with suppress(*DAMAGE), open_bytes(path) as binary:  # reading it reports the damage
        # Without other bytes, the markup looks the same in UTF-16.
        return binary.read(OPENING).decode("ascii", "ignore").replace("\0", "").splitlines()
    return []


def xml_elements(
    path: Path, is_whole: Callable[[str, str], bool], piped: Lines = ()
) -> Iterator[tuple[int, Element]]:
    """Yield each element with its line, in the order of the file, which may be compressed.

    An element comes with its content if `is_whole(its parent's tag, its tag)`. Any other comes
    empty, before its children. A pipe cannot be opened again, so its lines are given in `piped`.
    """
    is_file = path.is_file()
    reader = _Reader(display_name(path), is_whole, None if is_file else "utf-8")
    lines = (f"{line}\n".encode(errors="surrogateescape") for _, line in piped)
    for block in _blocks(path) if is_file else lines:
        yield from reader.feed(block)
    yield from reader.feed(b"")


def _blocks(path: Path) -> Iterator[bytes]:
    try:
        with open_bytes(path) as binary:
            binary.seek(MAX_BYTES)
            if binary.read(1):
                raise _too_large(str(path))
            binary.seek(0)
            yield from iter(lambda: binary.read(_BLOCK), b"")
    except DAMAGE as error:
        raise InputError(
            f"{path}: the file cannot be read, or is not compressed as its name says ({error}). "
            "Copy or compress it again."
        ) from None


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name}: the XML has more than {MAX_BYTES:,} bytes. Export it as several smaller files."
    )


class _Reader:
    def __init__(
        self, name: str, is_whole: Callable[[str, str], bool], encoding: str | None
    ) -> None:
        self._name, self._is_whole = name, is_whole
        self._open = [""]
        self._ready: list[tuple[int, Element]] = []
        self._builder: TreeBuilder | None = None
        self._line = self._depth = self._parts = self._size = self._text = 0
        self._parser = parser = expat.ParserCreate(encoding)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype
        parser.SkippedEntityHandler = self._entity

    def feed(self, block: bytes) -> list[tuple[int, Element]]:
        """Parse the next bytes, or end the file if there are none."""
        self._size += len(block)
        self._text += len(block)
        if self._size > MAX_BYTES:
            raise _too_large(self._name)
        try:
            self._parser.Parse(block, not block)
        except InputError:
            raise
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code) if block else "it ends too soon"
            raise self._refusal(f"the XML is faulty ({cause})") from None
        except (LookupError, ValueError) as error:
            fix = "Save it as UTF-8."
            raise self._refusal(f"the XML's encoding cannot be read ({error})", fix) from None
        if self._text > MAX_TEXT:
            raise self._refusal(f"the XML has a value of more than {MAX_TEXT:,} bytes")
        if self._builder and self._parts > MAX_PARTS:
            raise self._refusal(f"one record has more than {MAX_PARTS:,} elements", "Split it.")
        ready, self._ready = self._ready, []
        return ready

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._text = 0
        self._open.append(tag)
        if len(self._open) > MAX_DEPTH:
            raise self._refusal(f"the XML is nested more than {MAX_DEPTH} deep")
        if self._builder is None:
            self._line = self._parser.CurrentLineNumber
            if not self._is_whole(self._open[-2], tag):
                self._ready.append((self._line, Element(tag, attributes)))
                return
            self._builder, self._depth, self._parts = TreeBuilder(), len(self._open), 0
            self._parser.CharacterDataHandler = self._builder.data
        self._parts += 1
        self._builder.start(tag, attributes)

    def _end(self, tag: str) -> None:
        if self._builder is not None:
            element = self._builder.end(tag)
            if len(self._open) == self._depth:
                self._ready.append((self._line, element))
                self._builder = self._parser.CharacterDataHandler = None
        self._open.pop()

    def _doctype(self, name: str, system: str | None, public: str | None, defines: bool) -> None:
        if defines:
            cause = "the XML defines its own entities or defaults, which may expand without limit"
            raise self._refusal(cause, "Remove its <!DOCTYPE ...>.")

    def _entity(self, name: str, is_parameter: bool) -> None:
        raise self._refusal(f"the entity &{name[:40]}; is not defined", "Write its text out.")

    def _refusal(self, cause: str, fix: str = "Correct it, or export it again.") -> InputError:
        return InputError(f"{self._name}, line {self._parser.CurrentLineNumber}: {cause}. {fix}")
