"""Cut a run of English clauses apart, and fill in the verb phrases that they leave out.

The parser is far surer of one clause than of ten in a row. Both jobs go by the tags alone.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from entail.semantics.tokens import Token
from entail.text.language import Language

_PHRASE = r"[rx]?(?:[dan]|[NP]s|[nN]p)*[nNP]"
_SUBJECT = re.compile(rf"i?e?{_PHRASE}(?:(?:,{_PHRASE})*,?[&|]{_PHRASE})?r*")
_OPEN_LIST = re.compile(r",[^&|]*N$|[&|][^,]*[&|]|[&|].*,")
_LETTERS = {"NOUN": "n", "PROPN": "N", "PRON": "P", "NUM": "n", "DET": "d", "ADJ": "a", "ADV": "r"}
_LETTERS |= {"ADP": "p", "SCONJ": "w", "VERB": "v", "AUX": "A", "PUNCT": "."}
_SINGULAR, _PLURAL = ("is", "was", "has", "does"), ("are", "were", "have", "do")


def _letters(tokens: Sequence[Token], language: Language) -> str:
    """Write one letter for each token, so that regular expressions can find clauses."""

    def letter(token: Token, following: Token) -> str:
        word = token.form.lower()
        if word in (",", ";"):
            return ","
        if word in ("either", "neither", "both") and following.tag != "NOUN":
            return "e"
        if language.has("relative_pronoun", word) and token.tag != "DET":
            return "c" if token.tag == "SCONJ" else "w"
        if language.connective(word) in ("condition", "unless", "only_if"):
            return "i"
        listed = (mark for kind, mark in _LISTED.items() if language.has(kind, word))
        return next(listed, "s" if word in ("'s", "'") and token.tag == "PART" else "") or (
            _LETTERS.get(token.tag, "t")
        )

    return "".join(map(letter, tokens, [*tokens[1:], Token("", "")]))


_LISTED = {"conjunction": "&", "disjunction": "|", "negation": "x", "question": "c"}


def clauses(tokens: list[Token], language: Language) -> Iterator[list[Token]]:
    """Cut at each comma, "and" and "but" that stands between two whole clauses."""
    letters, start = _letters(tokens, language), 0
    finite = [
        index
        for index, letter in enumerate(letters)
        if letter in "vA" and not re.search(r"[At][rx]*$|[&|dap][rx]*$", letters[:index])
        if not tokens[index].form.endswith("ing")
    ]
    for verb, following in pairwise(finite):
        so_far = letters[start:following]
        owed = len(re.findall("[wi]", letters[start:verb])) + 1
        if "c" in so_far or sum(start <= index <= verb for index in finite) < owed:
            continue
        cuts = _cuts(tokens, letters, verb, following)
        if sum(index >= following for index in finite) < 2:  # "A, if B" is one sentence
            cuts = [cut for cut in cuts if letters[cut[2]] != "i"]
        if "i" in letters[start:verb]:  # what follows a bare "and" may be part of the conditional
            cuts = [cut for cut in cuts if letters[cut[1]] == "," or letters[cut[2]] == "i"]
        if cuts and not any(map(lambda token: _reports(token, language), tokens[start:verb])):
            _, end, next_start = max(cuts)
            yield tokens[start:end]
            start = next_start
    yield tokens[start:]


def _reports(token: Token, language: Language) -> bool:
    """Whether the word may be a verb such as "said", whose clause may run on past an "and"."""
    stems = (token.form.lower().removesuffix(ending) for ending in ("s", "d", "ed"))
    is_listed = "nonveridical" in language.kinds("embedding", *stems)
    return token.tag == "VERB" and (is_listed or token.form in ("said", "thought", "told"))


def _cuts(
    tokens: list[Token], letters: str, verb: int, following: int
) -> list[tuple[tuple[int, ...], int, int]]:
    """List the places between two finite verbs where a clause may end, each with its merit."""
    cuts, form = [], tokens[following].form.lower()
    for separator in re.compile(",&?|&").finditer(letters, verb, following):
        end, start = separator.span()
        subject = letters[start:following].rstrip("x")
        if not _SUBJECT.fullmatch(subject):
            continue
        is_plain = letters[following] == "A" or re.fullmatch("[^na]*|.*[dP]n*", subject)
        disagrees = form in _SINGULAR if "&" in subject else form in _PLURAL and subject == "N"
        if is_plain or "&" in separator[0]:
            is_closed = not _OPEN_LIST.search(letters[verb:end])
            cuts.append(((not disagrees, is_closed, letters[end] == ",", end), end, start))
    return cuts


def with_conjunction(tokens: list[Token]) -> list[Token]:
    """Turn "Should it rain, ..." into "If it rain, ...", and so too with "had" and "were"."""
    words = [token.form.lower() for token in tokens]
    if words[0] in ("should", "had", "were") and "," in words and "?" not in words:
        return [Token("If", "If", "SCONJ"), *tokens[1:]]
    return tokens


def without_ellipsis(
    clause: list[Token], earlier: list[Token], language: Language
) -> list[Token] | None:
    """Spell out "So did Bo", "Bo did not" or "before Bo did". Return None if nothing is missing.

    `earlier` is the clause before this one, which may hold the verb phrase.
    """
    clause = _uninverted(clause, language)
    letters = _letters(clause, language)
    for index, token in enumerate(clause):
        is_pro_verb = token.form.lower() in ("do", "does", "did")
        is_auxiliary = token.tag == "AUX" or token.form.lower() in ("has", "have", "had")
        if not (is_pro_verb or is_auxiliary) or not re.search("[nNP][rx]*$", letters[:index]):
            continue
        rest = [t for t in clause[index + 1 :] if not language.has("additive", t.form.lower())]
        ending = re.fullmatch(r"(x?)(p[^vA]*)?\.*" if is_pro_verb else r"(x?)()\.*", _letters(rest, language))
        if not ending:
            continue
        opener = max(re.finditer("[wci,&p]|^", letters[:index]), key=re.Match.end)
        link = clause[opener.start()].form.lower() if opener[0] else ""
        if "standard_marker" in language.kinds("degree", link):
            return [*clause[:index], *rest]  # "more orders than Bo did"
        if language.has("relative_pronoun", link) and opener[0] != "c":
            return None
        phrase = _verb_phrase(clause[: opener.start()], token, language)
        if link == "that":  # "said that Ana left, and that Bo did too"
            inner = next(i for i, t in enumerate(clause) if t.form.lower() == link)
            phrase = _verb_phrase(clause[inner : opener.start()], token, language) or phrase
        phrase = phrase or _verb_phrase(earlier, token, language)
        marks = [i for i, t in enumerate(phrase) if t.tag == "PART" and t.form == "to"]
        if marks and is_pro_verb and "P" in letters[opener.start() : index]:
            phrase = phrase[marks[0] + 1 :]  # "Ana promised to sing, and she did."
        if phrase:
            negation, more = rest[: len(ending[1])], rest[len(ending[1]) :]
            auxiliary = [token._replace(tag="AUX")] if negation or not is_pro_verb else []
            return [*clause[:index], *auxiliary, *negation, *_amended(phrase, more)]
    gap = re.fullmatch(r"([^v]*)(v[^,]*),(&(?:N+|da*n+))([pd][^vA]*)", letters)
    if gap and gap[4][0] == "d":  # "Ana had tea, and Bo a coffee."
        return [*clause[: gap.start(4)], clause[gap.start(2)], *clause[gap.start(4) :]]
    if gap and clause[gap.start(4)].form in [token.form for token in clause[: gap.end(2)]]:
        # "Ana went to Rome by car, and Bo by train."
        phrase = _amended(clause[gap.start(2) : gap.end(2)], clause[gap.start(4) :])
        return [*clause[: gap.start(4)], *phrase]
    if earlier and re.fullmatch(r"&?p[^vA]*", letters):  # "On Friday."
        return _amended([t for t in earlier if t.tag != "PUNCT"], _lowered(clause[letters[0] == "&" :]))
    return None


def _uninverted(clause: list[Token], language: Language) -> list[Token]:
    """Turn "so did Bo" into "Bo did", and "nor did Bo" into "Bo did not"."""
    words = [token.form.lower() for token in clause]
    for index, (word, auxiliary) in enumerate(pairwise(words)):
        is_auxiliary = clause[index + 1].tag == "AUX" or auxiliary in (*_SINGULAR, *_PLURAL, "did")
        subject = [token for token in clause[index + 2 :] if token.tag != "PUNCT"]
        opens = word in ("so", "neither") or (word == "or" and index == 0)
        if opens and is_auxiliary and _SUBJECT.fullmatch(_letters(subject, language)):
            negation = [] if word == "so" else [Token("not", "not", "PART")]
            return [*clause[:index], *subject, clause[index + 1], *negation]
    return clause


def _verb_phrase(tokens: list[Token], auxiliary: Token, language: Language) -> list[Token]:
    """Find what follows the subject and auxiliaries of a clause, or after "is" its predicate."""
    letters = _letters(tokens, language)
    is_copula = auxiliary.form.lower() in ("is", "are", "was", "were", "am")
    found = re.search(r"[nNP]r*A[Ax]*([^,.i]+)" if is_copula else r"[nNP][Arx]*(v[^,.i]*)", letters)
    phrase = tokens[found.start(1) : found.end(1)] if found else []
    return phrase[:-1] if phrase and phrase[-1].form.lower() in ("then", "and", "but") else phrase


def _amended(phrase: list[Token], more: list[Token]) -> list[Token]:
    """Add prepositional phrases, each in the place of any that has the same preposition."""
    given, kept, is_replaced = {token.form for token in more if token.tag == "ADP"}, [], False
    for token in phrase:
        is_replaced = token.form in given if token.tag == "ADP" else is_replaced
        kept += [] if is_replaced else [token]
    return kept + more


def _lowered(tokens: list[Token]) -> list[Token]:
    first = tokens[0]
    return [first._replace(form=first.form.lower(), stand_in=first.stand_in.lower()), *tokens[1:]]
