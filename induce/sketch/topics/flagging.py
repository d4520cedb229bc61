"""Which cases and adpositions go with which relations, and the alignment that they suggest."""

from collections.abc import Iterator

from induce.query.scanner import quoted
from induce.sketch.counting import TextCounts
from induce.sketch.question import (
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
_GAPS = ((0.2, 0.12), (0.35, 0.2), (0.5, 0.3))
"""A flag sets a role apart if it has more than the first share there, and less than the second in
both other roles."""
_ERGATIVE_GAPS = (*_GAPS, (0.7, 0.5))
"""Transitive verbs without their objects put some ergatives under S."""
_OBJECT_AGREEMENT = ("Person__obj", "Person__acc", "Person__erg")
_RELATIONS = {
    "a subject": "* -[1=nsubj]-> X",
    "an object": "* -[1=obj]-> X",
    "an indirect object": "* -[1=iobj]-> X",
    "an oblique": "* -[1=obl]-> X",
    "a noun's modifier": "* -[1=nmod]-> X",
}


def intransitive(counts: TextCounts) -> str:
    """The filters that `V` passes if it has no object, and its agreement or gloss shows none."""
    marks = [f"[{name}]" for name in _OBJECT_AGREEMENT if counts.has(name)]
    marks += ["[Subcat=Tran]"] * counts.has("Subcat")
    filters = ["V -[1=obj|ccomp|xcomp]-> *"]
    if marks:
        filters += [f"V {'|'.join(marks)}", f"V -[1=aux]-> Y; Y {'|'.join(marks)}"]
    return " ".join(f"without {{ {clauses} }}" for clauses in filters)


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
                yield Question(key, title, "flagging", {}, (), (wals, grambank))
                continue
            having = "X [!flag]" if flag == UNMARKED else f"X [flag={quoted(flag)}]"
            names = {name: f"{name} with {flag}" for name in (role, *others)}
            by = "by having no flag" if flag == UNMARKED else f"by {flag}"
            text = (
                f"In {words}, {role} is set apart from {' and '.join(others)} {by}, which "
                f"suggests {answer} alignment."
            )
            hypotheses = [
                Hypothesis(
                    answer,
                    text,
                    {names[role]: (least, 1.0)} | {names[o]: (0.0, most) for o in others},
                )
                for least, most in (_ERGATIVE_GAPS if role == "A" else _GAPS)
            ]
            shares = {name: Share(among[each], having) for each, name in names.items()}
            yield Question(key, title, "flagging", shares, hypotheses, (wals, grambank))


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
        choices = {flag: f"X [flag={quoted(flag)}]" for flag in commonest}
        sentence = f"The {role} is mostly flagged by {{}}."
        question = choice_question(
            f"flag of {role}", f"The {role}", "flagging", request, choices, sentence
        )
        often = [
            Hypothesis(f"often {flag}", f"The {role} is often flagged by {flag}.", {flag: OFTEN})
            for flag in commonest[:1]
        ]
        shares = {**question.shares, UNMARKED: Share(request, "X [!flag]")} if commonest else {}
        yield question._replace(shares=shares, hypotheses=[*question.hypotheses, *often])
    for flag, uses in counts.tally(pattern(f"X [{NOMINALS}]"), "X.flag").most_common(FLAGS):
        if uses >= LEAST_USES:
            request = pattern(f"X [{NOMINALS}, flag={quoted(flag)}]")
            sentence = f"A phrase with {flag} is mostly {{}}."
            question = choice_question(f"use of {flag}", flag, "use", request, _RELATIONS, sentence)
            yield question._replace(is_detail=True)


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
    return max(
        mine,
        key=lambda flag: mine[flag] - max(s.get(flag, 0) for s in shares.values()),
        default=None,
    )
