"""Fill in what an English clause leaves out, from the clause before it."""

import re
from itertools import pairwise

from entail.semantics.shapes import PHRASE, PLURAL, SINGULAR, SUBJECT, shape_of
from entail.semantics.tokens import Token
from entail.text.language import Language

Tokens = list[Token]
_PRO_VERBS, _COPULAS = ("do", "does", "did"), ("is", "are", "was", "were", "am")
_QUESTION_WORDS = ("why", "when", "where", "how")
_MOST_FILLED = 30
"""The most words that are put in, so that a chain of such clauses cannot grow without end."""


def without_ellipsis(clause: Tokens, earlier: Tokens, language: Language) -> Tokens | None:
    """Spell out a clause such as "So did Bo". Return None if nothing is missing from it."""
    clause = _uninverted(clause, language)
    earlier = [token for token in earlier if token.form not in ".!?"]
    for rule in (_with_verb_phrase, _with_verb, _with_clause):
        if filled := rule(clause, earlier, language):
            return filled if len(filled) - len(clause) <= _MOST_FILLED else None
    return None


def _uninverted(clause: Tokens, language: Language) -> Tokens:
    """Turn "so did Bo" into "Bo did", and "nor did Bo" into "Bo did not"."""
    words = [token.form.lower() for token in clause]
    for index, (word, auxiliary) in enumerate(pairwise(words)):
        opens = word in ("so", "neither") or (word == "or" and index == 0)
        if opens and (clause[index + 1].tag == "AUX" or auxiliary in (*SINGULAR, *PLURAL, "did")):
            subject = [token for token in clause[index + 2 :] if token.tag != "PUNCT"]
            if SUBJECT.fullmatch(shape_of(subject, language)):
                negation = [] if word == "so" else [Token("not", "not", "PART")]
                return [*clause[:index], *subject, clause[index + 1], *negation]
    return clause


def _with_verb_phrase(clause: Tokens, earlier: Tokens, language: Language) -> Tokens | None:
    """Fill in "Bo did not", "before Bo did" and "Bo wants to"."""
    letters = shape_of(clause, language)
    for index, token in enumerate(clause):
        word = token.form.lower()
        is_auxiliary = token.tag == "AUX" or word in (*_PRO_VERBS, "has", "have", "had")
        stands_for_phrase = is_auxiliary and re.search("[nNP][rx]*$", letters[:index])
        if not (stands_for_phrase or (word == "to" and letters[index - 1 : index] == "v")):
            continue
        rest = [t for t in clause[index + 1 :] if not language.has("additive", t.form.lower())]
        ending = r"x?(p[^vA]*)?\.*" if word in _PRO_VERBS else r"x?\.*"
        if not re.fullmatch(ending, shape_of(rest, language)):
            continue
        opener = max(re.finditer("[wci,&p]|^", letters[:index]), key=re.Match.end)
        link = clause[opener.start()].form.lower() if opener[0] else ""
        if "standard_marker" in language.kinds("degree", link):
            return [*clause[:index], *rest]  # "more orders than Bo did"
        phrase = _antecedent(clause[: opener.start()], link, word, language)
        phrase = phrase or _verb_phrase(earlier, word, language)
        if word == "to" and language.has("relative_pronoun", link):
            return None  # "the man that Bo spoke to"
        shape, subject = shape_of(phrase, language), letters[opener.start() : index]
        if language.has("relative_pronoun", link) and letters[: opener.start()].endswith("n"):
            phrase = phrase[: 1 + (shape[1:2] == "p")]  # "everyone that Bo did"
        elif "t" in shape and (word == "to" or "P" in subject):
            phrase = phrase[shape.index("t") + 1 :]  # "promised to sing, and she did"
        if phrase:
            negation = rest[: shape_of(rest, language).startswith("x")]
            kept = [token._replace(tag="PART" if word == "to" else "AUX"), *negation]
            kept = kept if negation or word not in _PRO_VERBS else []
            return [*clause[:index], *kept, *_amended(phrase, rest[len(negation) :])]
    return None


def _antecedent(before: Tokens, link: str, auxiliary: str, language: Language) -> Tokens:
    """Find the verb phrase within the sentence. After "and that" it is in the other that-clause."""
    words = [token.form.lower() for token in before]
    is_parallel = link == "that" and link in words
    return _verb_phrase(before[words.index(link) :] if is_parallel else before, auxiliary, language)


def _verb_phrase(tokens: Tokens, auxiliary: str, language: Language) -> Tokens:
    """Find what follows the subject and auxiliaries of a clause, or after "is" its predicate."""
    pattern = r"[nNP]r*A[Ax]*([^,.i]+)" if auxiliary in _COPULAS else r"[nNP][Arx]*(v[^,.i]*)"
    found = re.search(pattern, shape_of(tokens, language))
    phrase = tokens[found.start(1) : found.end(1)] if found else []
    return phrase[:-1] if phrase and phrase[-1].form.lower() in ("then", "and", "but") else phrase


def _with_verb(clause: Tokens, earlier: Tokens, language: Language) -> Tokens | None:
    """Fill in "Ana had tea, and Bo a coffee" and "Ana went by car, and Bo by train"."""
    gap = re.fullmatch(r"[^v]*?(A*v[^,]*),&(?:N+|da*n+)([pd][^vA]*)", shape_of(clause, language))
    if not gap:
        return None
    phrase, subject, rest = (
        clause[slice(*gap.span(1))],
        clause[: gap.start(2)],
        clause[gap.start(2) :],
    )
    if gap[2][0] == "d":
        return [*subject, *phrase[: gap[1].index("v") + 1], *rest]
    is_parallel = rest[0].form in [token.form for token in phrase]
    return (
        [*subject, *_amended(phrase, rest)]
        if is_parallel or gap[0][gap.start(2) - 1] == "N"
        else None
    )


def _with_clause(clause: Tokens, earlier: Tokens, language: Language) -> Tokens | None:
    """Fill in "On Friday", "And two women" and "Bo knows why"."""
    words = [t for t in clause if t.tag != "PUNCT" and not language.has("additive", t.form.lower())]
    letters, before = shape_of(words, language), shape_of(earlier, language)
    if not (words and re.search("[vA]", before)):
        return None
    if words[-1].form in _QUESTION_WORDS and "v" in letters:
        return [*words, *earlier]
    part = words[letters[0] == "&" :]
    if re.fullmatch(r"&?p[^vA]*", letters):
        first = part[0]._replace(
            form=part[0].form.lower(), stand_in=part[0].stand_in.lower(), tag="ADP"
        )
        return _amended(earlier, [first, *part[1:]])
    if not re.fullmatch(f"&?{PHRASE}", letters):
        return None
    if len(part) == len([token for token in clause if token.tag != "PUNCT"]):
        return None  # without "and" or "too", it may be a title or a call
    # The fragment stands in for the first phrase that begins as it does.
    for found in re.finditer(r"[da]*n+|N+", before):
        if (
            earlier[found.start()].tag == part[0].tag
            or earlier[found.end() - 1].tag == part[-1].tag != "NOUN"
        ):
            return [*earlier[: found.start()], *part, *earlier[found.end() :]]
    return None


def _amended(phrase: Tokens, more: Tokens) -> Tokens:
    """Add prepositional phrases, each in the place of any that has the same preposition."""
    given, kept, is_replaced = {token.form for token in more if token.tag == "ADP"}, [], False
    for token in phrase:
        is_replaced = token.form in given if token.tag == "ADP" else is_replaced
        kept += [] if is_replaced else [token]
    return kept + more
