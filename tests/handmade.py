"""Parses built without a grammar, for testing what is written from them."""

from induce import Category, Derivation, Parse, Sentence

AWKWARD = (
    *("<script>alert(1)</script>", "\\input{x}", "=1+1", "(", ")", "a b", "#", "%41", "&", "$_^~"),
    *("[1cm]", "*", "a=>b", "::", ":-", "-", "x=", '"', "'", "<L", "a>", "|", "ñ", "שלום", "日本"),
)


def leaf(word, category, tag="X"):
    return Derivation(Category.parse(category), "lex", word=word, tag=tag)


def node(category, rule, *children, head=0):
    return Derivation(Category.parse(category), rule, children, head)


def parse_of(derivation, **more):
    """Make the parse whose heads are those that the derivation's nodes name."""
    leaves = derivation.leaves()
    heads, positions = [0] * len(leaves), iter(range(len(leaves)))

    def attach(node, below):
        top = below[node.head] if below else next(positions)
        for word in set(below) - {top}:
            heads[word] = top + 1
        return top

    derivation.fold(attach)
    heads = tuple(more.get("heads", heads))
    confidence = more.get("head_confidence", (0.75,) * len(leaves))
    fields = {
        "sentence": Sentence([leaf.word for leaf in leaves], [leaf.tag for leaf in leaves]),
        **dict.fromkeys(["heads", "derivation_heads"], heads),
        **dict.fromkeys(["head_confidence", "relation_confidence", "head_posterior"], confidence),
        "relations": tuple("dep" if head else "root" for head in heads),
        "category_confidence": (0.5,) * len(leaves),
        "complete": True,
        "chart_weight": -3.0,
        "log_posterior": -0.5,
    }
    fields["categories"] = tuple(leaf.category for leaf in derivation.leaves())
    return Parse(derivation=derivation, **(fields | more))


def chain(words):
    """Make a parse in which each word modifies the rest, so that it is as deep as it is long."""
    derivation = leaf(words[-1], "N", words[-1].upper())
    for word in reversed(words[:-1]):
        derivation = node("N", ">", leaf(word, "N/N", word.upper()), derivation, head=1)
    return parse_of(derivation)


def cookies(words=("I", "ate", "cookies"), **more):
    subject, verb, food = words
    phrase = node("S\\N", ">", leaf(verb, "(S\\N)/N", "VERB"), leaf(food, "N", "NOUN"))
    return parse_of(node("S", "<", leaf(subject, "N", "PRON"), phrase, head=1), **more)


def every_rule():
    """Make a parse of `today , we will sing and dance .`, which uses each kind of rule."""
    conjunct = node("(S\\N)[conj]", "conj", leaf("and", "conj"), leaf("dance", "S\\N"), head=1)
    verbs = node("S\\N", "&", leaf("sing", "S\\N"), conjunct)
    phrase = node("S\\N", ">Bx", leaf("will", "S/S"), verbs, head=1)
    today = node("S/S", "TC", node("N", "punct", leaf("today", "N"), leaf(",", "punct")))
    clause = node("S", ">", today, node("S", "<", leaf("we", "N"), phrase, head=1), head=1)
    return parse_of(node("S", "punct", clause, leaf(".", "punct")))


def tree(text):
    """Read a sentence of `word/TAG/head/label`, each perhaps followed by `/FEATS`."""
    cells = [[*token.split("/"), "_"][:5] for token in text.split()]
    words, tags, heads, relations, features = zip(*cells, strict=True)
    return Sentence(words, tags, features, heads=tuple(map(int, heads)), relations=relations)
