"""The lines of interlinear text that stand under a sentence's words, and under the sentence."""

from induce.corpus.metadata import metadata_of
from induce.corpus.sentence import Sentence


def gloss_lines(sentence: Sentence) -> list[list[str]]:
    """List the morphemes and the glosses, a cell for each word. No line repeats another."""
    lines = [list(sentence.words)]
    for cells in sentence.morphemes, sentence.morpheme_glosses, sentence.glosses:
        line = ["" if cell == "_" else cell for cell in cells or ()]
        if any(cell and cell != above for cell, above in zip(line, lines[-1], strict=False)):
            lines.append(line)
    return lines[1:]


def tiers(sentence: Sentence) -> list[list[str]]:
    """List the `gloss_lines` and, if there are any, the tags as the user spells them."""
    lines = gloss_lines(sentence)
    pairs = zip(sentence.tags, sentence.fine_tags or sentence.tags, strict=True)
    return lines and [*lines, [fine if fine.upper() == tag else tag for tag, fine in pairs]]


def recording(sentence: Sentence) -> list[str]:
    """List the speaker and the times, such as `1:02.5–1:04.0`, where they are known."""
    _, speaker, times = metadata_of(sentence)
    clocks = (f"{time // 60_000}:{time // 1000 % 60:02}.{time // 100 % 10}" for time in times or ())
    return list(filter(None, [speaker, "–".join(clocks)]))


def closing_lines(sentence: Sentence) -> list[str]:
    """List the translations in quotes, then the source of a glossed or recorded sentence."""
    lines = [f"‘{text}’" for text in metadata_of(sentence).translations.values()]
    source = recording(sentence)
    if sentence.sent_id and (lines or source or sentence.glosses):
        source.insert(0, sentence.sent_id)
    return [*lines, f"({', '.join(source)})"] if source else lines
