"""The step that puts one content word in the place of another."""

from entail.logic.alignment import same_stem
from entail.logic.changes import CONTEXTS, Change, downward
from entail.logic.knowledge import WordKnowledge
from entail.semantics.words import ContentWord
from entail.text.language import Language


def replaced(
    one: ContentWord,
    other: ContentWord,
    polarity: int,
    context: int,
    knowledge: WordKnowledge,
    language: Language,
) -> Change:
    """Describe `one` becoming `other`. Where `polarity` is -1, the second must entail the first."""
    narrow, broad = (one, other)[::polarity]
    text = f"{one.form} → {other.form}{CONTEXTS[context]}"
    for pronoun, noun in ((one, other), (other, one)):
        if pronoun.antecedent and pronoun.antecedent.lemma == noun.lemma:
            return Change(f"'{pronoun.form}' is taken to be {noun.form}", {"pronoun resolved": 1})
    if one.tag == other.tag == "NUM":
        return Change(text, {"a number as a noun": 1, **downward(context)})
    kind = one.kind if one.kind == other.kind else "other class"
    is_predicate = one.is_predicate and other.is_predicate
    features: dict[str, float] = {
        f"replaced: {kind}": 1,
        "similarity": knowledge.similarity(one, other),
        "same stem": same_stem(one, other),
        "unknown word replaced": knowledge.is_unknown(one) or knowledge.is_unknown(other),
        "replaced by a top word": broad.kind == narrow.kind and language.has("top", broad.lemma),
        "replaced by a light verb": language.has("light", broad.lemma),
        "replaced: a name by a name": one.is_name and other.is_name,
        "replaced: a pronoun": "PRON" in (one.tag, other.tag),
        **downward(context),
    }
    if (group := language.kind("exclusive", one.lemma)) and group == language.kind(
        "exclusive", other.lemma
    ):
        is_of_one = (
            is_predicate
            or one.role == "oblique"
            or bool(one.parent and one.parent.is_predicate and one.parent.kind == "noun")
        )
        features["exclusive, of one thing" if is_of_one else "exclusive"] = 1
    relations = dict(knowledge.relations(narrow, broad))
    if not language.has("containment_marker", narrow.marker):
        relations.pop("region", None)
    features |= {f"WordNet: {name}": strength for name, strength in relations.items()}
    features["WordNet: has both words"] = all(map(knowledge.in_wordnet, (one, other)))
    if "antonym" in relations and kind != "noun":
        # Words that share a subject are likely to be meant in the senses that are opposed.
        is_attribute = one.role == "modifier" and one.kind == "adjective"
        place = (
            "as attribute" if is_attribute else "as adverb" if kind == "adverb" else "as predicate"
        )
        if is_attribute and one.parent and one.parent.is_predicate:
            place = "as predicate"
        features[f"WordNet: antonym, {place}"] = min(3 * relations["antonym"], 1)
    markers = language.marker_relation(one.lemma, other.lemma)
    if markers in ("alike", "opposite"):
        features[f"particle: {markers}"] = 1
    named = [name for name in relations if name != "beside a hypernym" or len(relations) == 1]
    strongest = sorted(named, key=lambda name: -relations[name])[:2]
    sources = [f"WordNet: {', '.join(strongest)}"] if relations else []
    return Change(text, features, (knowledge.row(narrow), knowledge.row(broad)), sources)
