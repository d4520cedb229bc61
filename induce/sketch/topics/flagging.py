"""Which cases and adpositions go with which relations, and the alignment that they suggest."""

from collections.abc import Iterator

from induce.query.scanner import quoted
from induce.sketch.counting import TextCounts
from induce.sketch.question import (
    ANY,
    MOSTLY,
    NOMINALS,
    NOUNS,
    OFTEN,
    Hypothesis,
    Question,
    Share,
    choice_question,
    pattern,
)

FLAGS_PER_ROLE, FLAGS, LEAST_USES = 4, 10, 10
UNMARKED = "no flag"
_TIMES = {"P": 3, "A": 2}
"""A flag sets a role apart if it is often there, and so many times as often as in each other.

Transitive verbs without their objects put some ergatives under S. That makes the ergative look
less distinct than it is, and the absolutive more.
"""
_NAMED, _SURE_IF_NAMED = {"P": "Acc", "A": "Erg"}, 0.6
"""Whoever named a case so has found it on that role, so the trees have less to prove."""
_RELATIONS = {
    "a subject": "* -[1=nsubj]-> X",
    "an object": "* -[1=obj]-> X",
    "an indirect object": "* -[1=iobj]-> X",
    "an oblique": "* -[1=obl]-> X",
    "a noun's modifier": "* -[1=nmod]-> X",
}


def intransitive(counts: TextCounts) -> str:
    """The filters for a verb `V` with no object. If verbs show transitivity, it must show none."""
    shown = counts.tally(pattern("V [upos=VERB]; V -[1=obj]-> *"), "V.transitivity")
    is_shown = shown["transitive"] > shown["intransitive"]
    return (
        "without { V -[1=obj|ccomp|xcomp]-> * }"
        + " with { V [transitivity=intransitive] }" * is_shown
    )


def roles(counts: TextCounts, tags: str) -> dict[str, str]:
    """The requests that find S, A and P, as `X`, with their verb as `V`."""
    subject = f"V [upos=VERB]; V -[1=nsubj]-> X; X [{tags}]"
    return {
        "S": pattern(subject, intransitive(counts)),
        "A": pattern(f"{subject}; V -[1=obj]-> *"),
        "P": pattern(f"V [upos=VERB]; V -[1=obj]-> X; X [{tags}]"),
    }


def alignment(counts: TextCounts) -> Iterator[Question]:
    for words, tags, wals in (("nouns", NOUNS, "98A"), ("pronouns", "upos=PRON", "99A")):
        among = roles(counts, tags)
        for role, answer, grambank in (("P", "accusative", "GB408"), ("A", "ergative", "GB409")):
            others = [other for other in among if other != role]
            key, title = f"{answer} {words}", f"{words.capitalize()}: is {role} flagged apart?"
            flag = _most_telling(counts, among, role)
            if flag is None:
                yield Question(key, title, "marker", {}, (), (wals, grambank))
                continue
            names = {name: f"{name} with {flag}" for name in (role, *others)}
            by = "by having no flag" if flag == UNMARKED else f"by {flag}"
            text = (
                f"In {words}, {role} is set apart from {' and '.join(others)} {by}, which "
                f"suggests {answer} alignment."
            )
            bounds = {name: OFTEN if each == role else ANY for each, name in names.items()}
            shares = {name: _flagged(among[each], flag) for each, name in names.items()}
            hypothesis = Hypothesis(answer, text, bounds, _TIMES[role])
            if flag == _NAMED[role]:
                hypothesis = hypothesis._replace(sure=_SURE_IF_NAMED)
            yield Question(key, title, "marker", shares, [hypothesis], (wals, grambank))


def flags(counts: TextCounts) -> Iterator[Question]:
    names = {
        "S": "subject of an intransitive verb (S)",
        "A": "subject of a transitive verb (A)",
        "P": "object (P)",
    }
    among = {names[role]: request for role, request in roles(counts, NOMINALS).items()}
    among["indirect object"] = pattern(f"V [upos=VERB]; V -[1=iobj]-> X; X [{NOMINALS}]")
    among["noun that modifies a noun"] = pattern(f"H [{NOUNS}]; H -[1=nmod]-> X; X [{NOUNS}]")
    for role, request in among.items():
        commonest = [
            flag for flag, _ in counts.tally(request, "X.flag").most_common(FLAGS_PER_ROLE)
        ]
        hypotheses = [
            Hypothesis(
                f"{how} {flag}".removeprefix("mostly "),
                f"The {role} is {how} flagged by {flag}.",
                {flag: bounds},
            )
            for how, bounds in (("mostly", MOSTLY), ("often", OFTEN))
            for flag in commonest
        ]
        shares = {flag: _flagged(request, flag) for flag in commonest and [*commonest, UNMARKED]}
        yield Question(f"flag of {role}", f"The {role}", "marker", shares, hypotheses)
    for flag, uses in counts.tally(pattern(f"X [{NOMINALS}]"), "X.flag").most_common(FLAGS):
        if uses >= LEAST_USES:
            request = pattern(f"X [{NOMINALS}, flag={quoted(flag)}]")
            sentence = f"A phrase with {flag} is mostly {{}}."
            question = choice_question(f"use of {flag}", flag, "use", request, _RELATIONS, sentence)
            yield question._replace(is_detail=True)


def _flagged(among: str, flag: str) -> Share:
    """A case is given with its word, but the parser has to attach an adposition, and errs more."""
    if flag == UNMARKED:
        return Share(among, "X [!flag]")
    return Share(among, f"X [flag={quoted(flag)}]", kind="case" if flag[0].isupper() else "")


def _most_telling(counts: TextCounts, among: dict[str, str], role: str) -> str | None:
    """The flag whose share in `role` most exceeds its shares in the other two."""
    shares: dict[str, dict[str, float]] = {}
    for name, request in among.items():
        tally, total = counts.tally(request, "X.flag"), len(counts.matches(request))
        # An object may stand out by its bareness, where subjects have a marker.
        if role == "P" and (name != role or total > tally.total()):
            tally[UNMARKED] = total - tally.total()
        shares[name] = {flag: count / (total or 1) for flag, count in tally.items()}
    if all(set(flags) <= {UNMARKED} for flags in shares.values()):
        return None
    mine = shares.pop(role)
    mine.pop("Abs", None)  # By its very name, it is also the case of S.
    return max(
        mine,
        key=lambda flag: mine[flag] - max(s.get(flag, 0) for s in shares.values()),
        default=None,
    )
