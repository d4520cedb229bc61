"""Sentences with their trees, in a short notation."""

from induce import Sentence


def tree(text):
    """Each word is form/TAG/head/relation, with lemma=form if they differ, and _ for a space."""
    words, tags, heads, relations = zip(*(token.split("/") for token in text.split()), strict=True)
    forms, lemmas = (
        [word.split("=")[side].replace("_", " ") for word in words] for side in (-1, 0)
    )
    return Sentence(forms, tags, None, lemmas, tuple(map(int, heads)), relations)


def clause(subject, verb="sing", obj=None, negation=None):
    """A noun phrase is a determiner, any adjectives, and a noun."""
    subject, obj = subject.split(), (obj or "").split()
    root = len(subject) + (2 if negation else 1)

    def phrase(words, start, relation):
        noun = start + len(words)
        kinds = [("DET", "det"), *[("ADJ", "amod")] * len(words)]
        before = [f"{w}/{t}/{noun}/{r}" for w, (t, r) in zip(words[:-1], kinds, strict=False)]
        return [*before, *(f"{word}/NOUN/{root}/{relation}" for word in words[-1:])]

    middle = [f"{negation}/PART/{root}/advmod"] if negation else []
    middle.append(f"{verb}/VERB/0/root")
    return " ".join([*phrase(subject, 0, "nsubj"), *middle, *phrase(obj, root, "obj")])
