"""What the name of an ELAN tier says of its speaker, its language and its role."""

import re

from induce.readers.interlinear.languages import language_named

_FLEX = re.compile(
    r"(?:(.{1,40})_)?((?:interlinear-text|paragraph|phrase|word|morph|transcription|translation)"
    r"(?:-[a-z]+)?)(?:-(.+))?",
    re.IGNORECASE,
)
"""A name such as `A_morph-gls-en`, which ELAN gives on import from FLEx and needs for export."""
_HINTS = {
    role: re.compile(pattern)
    for role, pattern in {
        "other": r"notes?|notas?|n[tq]|comm?ent\w*|com|remarks?|ph|pho|phones?|phonemes?|mau|"
        r"syll\w*|gest\w*|gaze|graid|refind|hn|type|varianttypes|title|dt|date|lang|language|"
        r"algn|pauses?|lit|literal|mp|topic|noises?|events?|interlinear|paragraph",
        "reference": r"ref|reference|segnum|id|number|nr",
        "translation": r"ft\w{0,3}|f[egnr]|tf|free|transl\w*|tra?d|tradu\w*|übersetzung|перевод|"
        r"terjemahan",
        "gloss": r"g[eflnrs]?|gls|glo[sz]\w*|mg|глосс\w*",
        "tag": r"ps|[ux]?pos|msa|rx|tags?|cat|category|class|wordclass|mc|partofspeech",
        "lemma": r"lemmas?|lem|cf|lx|lexeme",
        "morphemes": r"mb?|mph|mor(ph|f)\w*|морф\w*",
        "words": r"words?|wr?d|w|mots?|tok|tokens?|pala[bv]ras?|wort|wörter|слов[оа]",
        "text": r"tx?|te?xt[eo]?|tr?s|transcri\w*|transkri\w*|orth?|orth?ogr\w*|utt|utterances?|"
        r"sentences?|phrases?|speech|текст",
        "phonetic": r"ipa|phon\w*|fon[eé]\w*",
    }.items()
}
"""The words that suggest each role. The first role to match any word of a name is taken."""
_PART_OF_SPEECH = re.compile(r"parts?[\W_]?of[\W_]?speech", re.IGNORECASE)


def speaker_and_stem(name: str, participant: str) -> tuple[str, str]:
    """Split `tx@Ana`, `A_word-txt-xyz` or `Ana words` into its speaker and the rest."""
    stem, _, speaker = name.partition("@")
    if (flex := _FLEX.fullmatch(stem)) and flex[1] and "-" in flex[2]:
        speaker, stem = flex[1], stem[flex.start(2) :]
    elif participant:
        stem = (
            stem.removeprefix(participant) if not stem[len(participant) :][:1].isalnum() else stem
        )
        stem = (
            stem.removesuffix(participant) if not stem[: -len(participant)][-1:].isalnum() else stem
        )
    known = (name for name in (participant, speaker) if name.lower() not in ("", "unknown"))
    return next(known, ""), stem.strip(" _-") or name


def hint_and_language(stem: str) -> tuple[str, str]:
    """Return the role and the language's code that a name suggests. Either may be empty."""
    language = ""
    if (flex := _FLEX.fullmatch(stem)) and flex[3]:
        stem, language = flex[2], flex[3]
    if stem.lower().endswith("phrase-gls"):
        return "translation", language
    # Types are named such as `wordT`.
    spaced = re.sub(r"(?<=[a-z])T\b|(?<=[a-z])(?=[A-Z])", " ", _PART_OF_SPEECH.sub("pos", stem))
    words = re.findall(r"[^\W\d_]+", spaced.lower())
    named = [word for word in words if language_named(word) and (len(word) > 2 or word != words[0])]
    language = language or (language_named(named[-1]) if named else "")
    hints = (role for role, pattern in _HINTS.items() if any(map(pattern.fullmatch, words)))
    hint = next(hints, "translation" if language else "")
    return hint, language or ("en" if stem in ("ge", "fe") else "")
