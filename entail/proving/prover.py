"""Try to prove a conclusion, or its denial, from several premises."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from entail.proving.background import WordFact, laws, name_facts, word_facts
from entail.proving.clauses import ClauseTranslator
from entail.proving.discourse import Discourse
from entail.proving.doubts import unmatched
from entail.proving.formulas import Formula, Setting, all_of, negated
from entail.proving.solver import refute
from entail.proving.theory import Statement, Theory, TooLarge
from entail.semantics.meaning import Meaning
from entail.semantics.words import ContentWord
from entail.text.language import Language

_LONGEST_FORMULA = 500_000


class Proof(NamedTuple):
    status: str
    """`proved`, `open`, `timeout`, `inconsistent`, or `untried`."""
    used: tuple[Statement, ...] = ()
    """The premises, laws and assumptions that it rests on."""
    doubts: tuple[tuple[str, str], ...] = ()
    """The wording and the kind of each reading that was chosen where the text allows others."""


@dataclass(frozen=True)
class Prover:
    premises: Sequence[Meaning]
    conclusion: Sequence[Meaning]
    facts: Sequence[WordFact]
    language: Language
    kind_of_name: Callable[[ContentWord], str]

    def prove(self, is_denial: bool) -> Proof:
        """Prove that the conclusion is true or, with `is_denial`, that it is false."""
        proof = self._attempt(self.premises, is_denial)
        if proof.status in ("timeout", "inconsistent"):
            nearest = self._nearest_premises()
            if 0 < len(nearest) < len(self.premises):
                again = self._attempt(nearest, is_denial)
                return again if again.status == "proved" else proof
        return proof

    def _nearest_premises(self) -> list[Meaning]:
        """List the premises that share a word with the conclusion, names aside."""
        wanted = {w.lemma for part in self.conclusion for w in part.words if not w.is_name}
        related = ({fact.narrow.lemma, fact.broad.lemma} for fact in self.facts)
        wanted = wanted.union(*[pair for pair in related if pair & wanted])
        return [part for part in self.premises if any(w.lemma in wanted for w in part.words)]

    def _attempt(self, chosen_premises: Sequence[Meaning], is_denial: bool) -> Proof:
        theory = Theory()
        past = {w.lemma for part in self.conclusion for w in part.words if w.tense == "past"}
        discourse = Discourse(theory, self.language, len(self.premises) > 1, past)
        try:
            premises, doubts = [], {}
            for premise in chosen_premises:
                text = f"premise {self.premises.index(premise) + 1}: {premise.text}"
                premises.append(Statement(_translated(premise, discourse), text, "premise"))
                doubts[premises[-1]], theory.doubts = theory.doubts, {}
            discourse.is_goal = not is_denial
            said = all_of([_translated(part, discourse) for part in self.conclusion])
        except (TooLarge, RecursionError):
            return Proof("timeout")
        if "unread" in theory.doubts.values() and not is_denial:
            return Proof("untried")
        background = [
            *theory.background,
            *word_facts(theory, self.facts),
            *name_facts(theory, self.language, self.kind_of_name),
            *laws(theory, self.language),
        ]
        conclusion = Statement(said if is_denial else negated(said), "", "conclusion")
        status, used = refute(theory.declarations, [*premises, *background, conclusion])
        sources = [
            meaning
            for meaning, premise in zip(chosen_premises, premises, strict=True)
            if premise in used
        ]
        chosen = {text: kind for premise in used for text, kind in doubts.get(premise, {}).items()}
        chosen |= theory.doubts | dict(unmatched(sources, self.conclusion, is_denial))
        if len(sources) == 1 and {"tense", "aspect"} & set(chosen.values()):
            return Proof("open")  # one premise cannot bridge two times
        return Proof(status, used[:-1], tuple(chosen.items()) if used else ())


def _translated(meaning: Meaning, discourse: Discourse) -> Formula:
    discourse.presupposed = []
    said = ClauseTranslator(discourse).clause(meaning.root, Setting())
    for word in meaning.words:
        if word not in discourse.translated:
            discourse.theory.doubts[f"'{word.form}' is passed over"] = "unread"
    if meaning.readings[0].has_ellipsis:
        discourse.theory.doubts[f"what is left out is filled in: {meaning.text}"] = "ellipsis"
    if len(formula := all_of([*discourse.presupposed, said])) > _LONGEST_FORMULA:
        raise TooLarge
    return formula
