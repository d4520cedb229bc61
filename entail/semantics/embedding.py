"""What a verb, an adjective, a noun or a subordinator says of the clause that it governs.

The classes follow Karttunen's factives and implicatives. The language file lists their members.
"""

from entail.semantics.words import COMPLEMENTS, ContentWord, Embedding
from entail.text.language import Language

_CLASSES = {
    embedding.kind: embedding
    for embedding in (
        Embedding("factive", 1, 1),
        Embedding("implicative", 1, -1),
        Embedding("negative_implicative", -1, 1, -1),
        Embedding("veridical", 1),
        Embedding("preventive", -1, 0, -1),
        Embedding("counterfactive", -1, -1),
        Embedding("ceasing"),
        Embedding("nonveridical"),
        Embedding("downward", polarity=-1),
    )
}
_IMPLICATIVES = ("implicative", "negative_implicative")
# A word may be in several classes. The form of its clause says which comes first.
_FINITE = ("factive", "counterfactive", "downward", "nonveridical", "veridical", "preventive")
_INFINITIVE = (*_IMPLICATIVES, "downward", "nonveridical", "preventive", "veridical", "ceasing")
_OTHER = (*_IMPLICATIVES, "ceasing", "preventive", "veridical", "downward", "nonveridical")
_LAST = ("counterfactive", "factive")
UNKNOWN = Embedding("unknown")
CONDITIONS = {
    "condition": Embedding("condition", polarity=-1),
    "unless": Embedding("unless"),
    "only_if": Embedding("only_if"),
}


def embedding_of(word: ContentWord, language: Language) -> Embedding | None:
    """Say how a word's parent governs it. None means that it is no clause, or is asserted too."""
    head, relation = word.parent, word.relation
    if head is None or relation not in (*COMPLEMENTS, "csubj", "advcl", "acl"):
        return None
    if word.kind == "noun" and relation != "xcomp" and not word.is_predicate:
        return None
    connective = language.connective(word.subordinator)
    if language.has("question", word.subordinator) and (relation == "ccomp" or not connective):
        return _CLASSES["nonveridical"]
    if connective or language.has("denial", word.subordinator):
        return CONDITIONS.get(connective)
    is_infinitive = language.has("infinitive_marker", *word.function_lemmas("mark"))
    is_that_clause = language.has("complementiser", *word.function_lemmas("mark"))
    kinds = language.kinds("embedding", head.lemma, head.form.lower())
    if kinds and word.subject and head.tag == "NOUN":  # a tagger takes this "that" for a pronoun
        is_that_clause |= language.has("complementiser", *word.function_forms)
    kinds = kinds or ["nonveridical"] * language.has("hedge", head.lemma, head.form.lower())
    if relation in ("acl", "advcl") and not (is_infinitive or word.subordinator):
        is_whole = bool(word.subject) and (bool(word.dependents("obj")) or word.kind != "verb")
        if not is_that_clause or (relation == "acl" and not kinds and not is_whole):
            return None
    if is_infinitive and head.degree == "too":
        return _CLASSES["preventive"]
    if (
        language.has("falsifying", *(child.lemma for child in head.children))
        and relation == "ccomp"
    ):
        return _CLASSES["counterfactive"]
    if language.has("causative", head.lemma) and word.passive and not is_that_clause:
        return _CLASSES["veridical"]
    if kinds and language.has("prevention_marker", word.subordinator):
        return _CLASSES["negative_implicative" if "negative_implicative" in kinds else "preventive"]
    order: tuple[str, ...]
    if is_infinitive:
        order = _INFINITIVE if not {"ceasing", "preventive"} <= set(kinds) else ()
    elif is_that_clause or (
        word.subject and word.tense and not language.has("causative", head.lemma)
    ):
        order = _FINITE
    else:
        order = tuple(kind for kind in _OTHER if kind != "ceasing" or not head.dependents("obj"))
    if kind := next((kind for kind in (*order, *_LAST) if kind in kinds), None):
        return _CLASSES[kind]
    is_purpose = is_infinitive and relation != "xcomp"
    return _CLASSES["nonveridical"] if is_purpose else UNKNOWN


def truth_under(governor: ContentWord, embedding: Embedding, is_denied: bool) -> int:
    """Say whether a governed clause is true (1), false (-1) or neither (0)."""
    is_presupposed = embedding.if_affirmed == embedding.if_denied
    if governor.modals and not is_presupposed:
        return 0
    return embedding.if_denied if is_denied else embedding.if_affirmed


def is_hedge(word: ContentWord, language: Language) -> bool:
    """Whether a word modifies its head so that the head is not asserted, as "alleged" does."""
    spellings = word.lemma, word.form.lower()
    if not (language.has("hedge", *spellings) or language.has("approximative", *spellings)):
        return False
    if language.has_ending("adverb_ending", word.form):
        return True
    # "The late mayor" has a hedge, and "arrived late" has none.
    is_after = bool(word.parent and word.position > word.parent.position)
    is_plain_adverb = word.relation == "advmod" and is_after and "adverb_ending" in language.words
    return word.relation in ("amod", "advmod", "compound", "aux") and not is_plain_adverb
