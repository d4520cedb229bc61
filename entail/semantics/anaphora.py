"""Find what each pronoun stands for."""

from collections.abc import Callable, Sequence

from entail.semantics.meaning import Meaning
from entail.semantics.words import ContentWord, predicate_of
from entail.text.language import Language

_PERSONAL = ("masculine", "feminine")
ANAPHORIC = (*_PERSONAL, "neuter", "plural")


def resolve_pronouns(
    premises: Sequence[Meaning],
    conclusion: Sequence[Meaning],
    language: Language,
    is_person: Callable[[ContentWord], bool | None],
) -> None:
    """Set each pronoun's `antecedent`. `is_person` gives None where it cannot tell.

    The antecedent is the nearest noun that agrees, with subjects first for "he" and "she". A
    pronoun of the conclusion that has none there stands for whatever it does in the premises.
    """
    sentences: list[list[ContentWord]] = []
    meant: dict[str, ContentWord | None] = {}
    for meaning in (*premises, *conclusion):
        sentences.append([])
        for word in meaning.words:
            kind = pronoun_kind(word, language)
            if word.lemma == language.first("pro_noun") or (kind and kind in ANAPHORIC):
                is_settled = meaning in conclusion and kind in meant
                reach = sentences[len(premises) :] if is_settled else sentences
                # Whoever is "he" is not "she".
                taken = [
                    meant.get(other) for other in _PERSONAL if other != kind and kind in _PERSONAL
                ]
                reach = [[noun for noun in nouns if noun not in taken] for nouns in reach]
                found = _antecedent(word, kind, reach, language, is_person)
                word.antecedent = found or meant.get(kind)
                if (noun := word.antecedent) and not kind:
                    word.form, word.lemma = noun.form if word.is_plural else noun.lemma, noun.lemma
                if meaning in premises:
                    meant[kind] = word.antecedent
            elif _may_be_antecedent(word):
                sentences[-1].append(word)


def pronoun_kind(word: ContentWord, language: Language) -> str:
    return language.kind("pronouns", word.form.lower()) if word.tag == "PRON" else ""


def _may_be_antecedent(word: ContentWord) -> bool:
    is_noun = word.kind == "noun" and word.tag not in ("PRON", "NUM")
    return is_noun and word.relation != "compound" and not word.function_lemmas("cop")


def _antecedent(
    pronoun: ContentWord,
    kind: str,
    sentences: list[list[ContentWord]],
    language: Language,
    is_person: Callable[[ContentWord], bool | None],
) -> ContentWord | None:
    clause = predicate_of(pronoun)
    subject = clause.logical_subject
    if "reflexive" in language.kinds("pronouns", pronoun.form.lower()):
        return subject and (subject.antecedent or subject)
    is_possessive = pronoun.role == "modifier"

    def agrees(noun: ContentWord) -> bool:
        if noun in pronoun.ancestors() or (
            subject
            and noun in (subject, subject.antecedent)
            and subject is not pronoun
            and not is_possessive
        ):
            return False
        if not kind:  # "a red one"
            return not noun.is_name
        if kind == "plural":  # a firm may be "they"
            return _is_many(noun) or _varies(noun) or (noun.is_name and noun.form.isupper())
        return not _is_many(noun) and is_person(noun) in (None, kind in _PERSONAL)

    def merit(noun: ContentWord) -> tuple[bool, ...]:
        is_core = noun.relation in ("nsubj", "obj")
        if kind in _PERSONAL:
            return bool(is_person(noun)), noun.relation == "nsubj"
        if not kind:
            return (noun.relation == pronoun.relation,)
        is_parallel = (noun.relation == "nsubj") == (pronoun.relation == "nsubj" or is_possessive)
        return (
            not noun.is_name or _is_many(noun) if kind == "plural" else is_person(noun) is False,
            is_core,
            is_parallel,
        )

    for nouns in reversed(sentences):
        if candidates := [noun for noun in reversed(nouns) if agrees(noun)]:
            return max(candidates, key=merit)
    return None


def _is_many(noun: ContentWord) -> bool:
    return (noun.is_plural and not noun.is_name) or bool(noun.dependents("conj"))


def _varies(noun: ContentWord) -> bool:
    """Whether a singular noun stands for several things, as both do in "each room has a lamp"."""
    subject = predicate_of(noun).subject
    is_under_every = bool(subject and subject.quantity.is_universal and not noun.is_definite)
    return (
        noun.quantity.is_universal or noun.quantity.denied or (is_under_every and not noun.is_name)
    )
