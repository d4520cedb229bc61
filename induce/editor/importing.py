"""Add files to a project. A file that is given again adds only what is new in it."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from induce.corpus.annotations import fingerprint
from induce.corpus.conllu_lines import SENT_ID, standard_rows
from induce.corpus.merging import merge
from induce.corpus.metadata import are_other_utterances
from induce.corpus.orthography import spelling
from induce.corpus.retagging import without_class_numbers
from induce.corpus.review import given_cells, is_unchecked
from induce.corpus.sentence import Sentence, with_heads
from induce.corpus.trees import check_tree
from induce.corpus.word_list import Entry
from induce.editor.draft import Draft, analyses, is_whole, lines_of
from induce.editor.project import SETTING, SOURCE, WORD, Project, ProjectChange
from induce.editor.remarks import with_remarks_read
from induce.editor.words import TEXT, text_of
from induce.readers.folders import corpus_files
from induce.readers.read import CorpusReader
from induce.run.inputs import read_to_train
from induce.system.errors import InputError
from induce.system.text import counted, readable_name

MAX_WORDS = 1_000_000
"""The most words in a project, which is held in memory."""
_DIFFERENCES_NOTED = 8


@dataclass
class Addition:
    """What was read, and is yet to be added."""

    texts: dict[str, list[Draft]] = field(default_factory=dict)
    """The sentences of each file, under its path."""
    digests: list[str] = field(default_factory=list)
    word_list: Sequence[Entry] = ()
    settings: Mapping[str, object] = field(default_factory=dict)


def read_texts(
    project: Project | None, reader: CorpusReader, paths: Sequence[Path], with_trees: bool = True
) -> Addition:
    """Read those of the files and folders that the project does not hold as they stand."""
    sources = project.records(SOURCE) if project else {}
    seen = {digest for source in sources.values() for digest in source["digests"]}
    digests = {path: _digest(path, with_trees) for path in paths}
    paths = [path for path, digest in digests.items() if not digest or digest not in seen]
    # A folder that looks unchanged may have gained a file that is passed over.
    corpus_files(path for path in digests if path not in paths)
    addition = Addition(digests=[digests[path] for path in paths if digests[path]])
    if not paths:
        return addition
    teaching = project.teaching() if project else None
    reader = replace(
        reader, letters=reader.letters or (teaching and teaching.settings.get("letters")) or ""
    )
    known = [draft.sentence for draft in teaching.taught] if teaching else []
    forms = [entry.form for entry in teaching.word_list] if teaching else []
    words = 0
    for sentence in read_to_train(reader.across(paths), paths, known, forms):
        _check_size(words := words + len(sentence))
        file = sentence.place.rpartition(", line ")[0] or sentence.place
        drafts = addition.texts.setdefault(file, [])
        drafts.append(_draft(sentence, Path(file).name, len(drafts) + 1, with_trees))
    if not addition.texts:
        raise InputError("Those files have no sentences. Check that they are the right ones.")
    return addition


def add(project: Project, addition: Addition) -> str:
    """Add all of it as one step, and say what came of it."""
    counts: Counter[str] = Counter()

    def make() -> ProjectChange:
        names = [drafts[0].source for drafts in addition.texts.values()]
        what = names[0] if len(names) == 1 else counted(len(names), "file") if names else "words"
        change = ProjectChange(f"add {what}")
        _Merger(project, change, counts).add(addition)
        _add_words(project, change, addition.word_list, counts)
        settings = project.records(SETTING)
        for name, value in addition.settings.items():
            if settings.get(name) != value:
                change.records[SETTING, name] = value
        return change

    project.change(make)
    return _summary(counts)


class _Merger:
    """Places new sentences among the project's, and merges those that it already has."""

    def __init__(self, project: Project, change: ProjectChange, counts: Counter[str]) -> None:
        self._project, self._change, self._counts = project, change, counts
        self._drafts, self._sources = dict(project.teaching().drafts), project.records(SOURCE)

    def add(self, addition: Addition) -> None:
        for drafts in addition.texts.values():
            self._add_file(drafts, addition.digests)
        if addition.texts:
            _check_size(sum(len(draft.tags) for draft in self._drafts.values()))

    def _add_file(self, drafts: list[Draft], digests: list[str]) -> None:
        marks = [(draft.origin, _cells_digest(draft)) for draft in drafts]
        earlier = self._earlier_versions(drafts)
        unchanged = Counter(digest for source in earlier for _, digest in source["sentences"])
        seen = Counter(letters for source in earlier for letters, _ in source["sentences"])
        free: defaultdict[int, list[int]] = defaultdict(list)
        for number, old in self._drafts.items():
            for letters in {old.origin, old.letters}:
                free[letters].append(number)
        claimed: set[int] = set()
        last = max((old.position[0] for old in self._drafts.values()), default=0)
        for new, (letters, digest) in zip(drafts, marks, strict=True):
            # In another text, the same words are another sentence, unless they bring a tree.
            rivals = free[letters] if earlier or new.sentence.has_arcs else []
            key = self._match(new, (key for key in rivals if key not in claimed), bool(earlier))
            claimed.add(key or 0)
            was_seen, is_unchanged = seen[letters] > 0, unchanged[digest] > 0
            seen[letters] -= 1
            unchanged[digest] -= 1
            if is_unchanged or (was_seen and key is None and not new.sentence.has_arcs):
                self._counts["known"] += 1
            elif key is not None:
                self._merge(key, new)
            else:
                self._put(
                    self._project.new_key(), replace(new, position=(last := last + 1,)), "new"
                )
        name = str(next(number for number in count(1) if str(number) not in self._sources))
        source = {"name": drafts[0].source, "digests": digests, "sentences": marks}
        self._change.records[SOURCE, name] = self._sources[name] = source

    def _earlier_versions(self, drafts: list[Draft]) -> list[dict]:
        """The files read before that are mostly in this one, or that hold most of it."""
        letters = {draft.origin for draft in drafts}
        found = []
        for source in self._sources.values():
            theirs = {mark for mark, _ in source["sentences"]}
            shared, fewer = len(letters & theirs), min(len(letters), len(theirs))
            is_named = source["name"] == drafts[0].source
            if 2 * shared > fewer or (is_named and 4 * shared > fewer):
                found.append(source)
        return found

    def _match(self, new: Draft, keys: Iterable[int], is_revision: bool) -> int | None:
        """The sentence of the project that `new` is another version of."""
        first = None
        for key in keys:
            old = self._drafts[key]
            if old.name == new.name:
                return key
            is_free = is_revision or not old.sentence.has_arcs or old.edited
            if first is None and is_free and not are_other_utterances(old.sentence, new.sentence):
                first = key
        return first

    def _merge(self, key: int, new: Draft) -> None:
        """A file's cells replace an earlier file's, and never those of a sentence edited here."""
        old, note = self._drafts[key], ""
        mine, theirs = old.sentence, new.sentence
        is_mended = old.letters != old.origin
        if list(map(spelling, mine.words)) != list(map(spelling, theirs.words)):
            is_kept = old.edited or is_mended or (mine.has_arcs and not theirs.has_arcs)
            merged = mine if is_kept else theirs
            note = "other words" if is_kept and theirs.has_arcs else ""
        elif old.edited:
            merged, note = merge(replace(theirs, sent_id=""), mine), _differences(mine, theirs)
        else:
            merged = merge(mine, theirs)
        draft = old.with_sentence(merged)
        notes = old.note, new.note, note and f"{new.source} has {note}."
        draft = replace(
            draft,
            status="checked" if new.status == "checked" and is_whole(merged) else draft.status,
            flagged=old.flagged or new.flagged or bool(note),
            note=" ".join(dict.fromkeys(filter(None, notes))),
        )
        if draft == old:
            self._counts["known"] += 1
        else:
            self._put(key, draft, "disputed" if note else "updated")

    def _put(self, key: int, draft: Draft, outcome: str) -> None:
        old = self._drafts.get(key)
        self._counts["trees"] += draft.status == "checked" and not (old and old.status == "checked")
        self._counts[outcome] += 1
        self._drafts[key] = draft
        self._change.put(key, draft)


def _draft(sentence: Sentence, source: str, number: int, with_trees: bool) -> Draft:
    """Keep the cells that a person gave, and add the two comments that UD asks for."""
    check_tree(sentence)
    is_proposal = is_unchecked(sentence)
    given = given_cells(without_class_numbers(sentence))
    if not with_trees:
        given = with_heads(given, [None] * len(given), None)
    lines = list(lines_of(given))
    if not any(map(TEXT.match, lines)):
        lines.insert(0, f"# text = {text_of(standard_rows(given))}")
    if not any((match := SENT_ID.match(line)) and match[1] for line in lines):
        name = sentence.sent_id or f"{'_'.join(source.partition('.')[0].split())}-{number}"
        lines = [f"# sent_id = {name}", *(line for line in lines if not SENT_ID.match(line))]
    has_tree = given.heads is not None and not is_proposal
    source = readable_name(source)
    draft = Draft(tuple(lines), given.tags, (number,), source, fingerprint(given.words))
    return with_remarks_read(
        replace(draft, status="checked") if has_tree and is_whole(given) else draft
    )


def _differences(mine: Sentence, theirs: Sentence) -> str:
    def cells() -> Iterator[str]:
        for word, old, new in zip(mine.words, analyses(mine), analyses(theirs), strict=True):
            triples = zip(
                ("tag", "head", "label"), old.rsplit(" ", 2), new.rsplit(" ", 2), strict=True
            )
            for name, first, second in triples:
                if first != second and {first, second}.isdisjoint({"_", "None"}):
                    yield f"the {name} {second} for ‘{word}’"

    found = list(cells()) if theirs.has_arcs else []
    more = [f"{len(found) - _DIFFERENCES_NOTED} more"] if len(found) > _DIFFERENCES_NOTED else []
    return ", ".join(found[:_DIFFERENCES_NOTED] + more)


def _add_words(
    project: Project, change: ProjectChange, word_list: Sequence[Entry], counts: Counter[str]
) -> None:
    """List the words that are not listed yet, so that a list never undoes a correction."""
    listed, by_form = project.records(WORD), defaultdict(list)
    for entry in word_list:
        by_form[spelling(entry.form)].append(list(entry))
    for form, rows in by_form.items():
        if form not in listed:
            change.records[WORD, form] = rows
            counts["words"] += 1
        elif {row[1] for row in rows} != {row[1] for row in listed[form]}:
            counts["disputed words"] += 1


def _summary(counts: Counter[str]) -> str:
    parts = {
        "new": ("Added {}.", "sentence"),
        "updated": ("Updated {}.", "sentence"),
        "trees": ("{} came whole, and count as checked.", "tree"),
        "known": ("The project already had {}.", "sentence"),
        "disputed": (
            "Flagged {} in which the file differs from your edits, which stay.",
            "sentence",
        ),
        "words": ("Listed {}.", "word"),
        "disputed words": ("Kept the project's tags for {} that the list tags otherwise.", "word"),
    }
    said = (
        text.format(counted(counts[name], noun))
        for name, (text, noun) in parts.items()
        if counts[name]
    )
    return " ".join(said) or "The project already had all of that."


def _check_size(words: int) -> None:
    if words > MAX_WORDS:
        raise InputError(
            f"A project holds {MAX_WORDS:,} words at most. Give it a part of the text, and parse "
            "the rest later with: induce parse PROJECT FILE"
        )


def _cells_digest(draft: Draft) -> str:
    lines = [line for line in draft.lines if not SENT_ID.match(line)]
    text = "\n".join([*lines, draft.note, str(draft.flagged)])
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _digest(path: Path, with_trees: bool) -> str:
    """A hash of the bytes of a file or a folder. A pipe, which is read only once, has none."""
    files = corpus_files(path, quiet=True)
    if not all(file.is_file() and file.suffix != ".json" for file in files):
        return ""  # CLDF's metadata stands for other files.
    digest = hashlib.sha256(bytes([with_trees]))
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()
