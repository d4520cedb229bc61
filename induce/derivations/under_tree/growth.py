"""Grow a word into its whole phrase, by attaching its dependents from the nearest outwards."""

from induce.ccg.category import CONJ, PP, PUNCT, Category, N, S
from induce.ccg.derivation import Derivation
from induce.derivations.under_tree import order
from induce.derivations.under_tree.frames import frame
from induce.derivations.under_tree.layers import (
    CLAUSE,
    FUNCTOR,
    NOUN,
    NOUN_PREDICATE,
    kind_of,
    layer_of,
)
from induce.derivations.under_tree.phrase import (
    OPEN,
    SILENT_OBJECT,
    SILENT_SUBJECT,
    Constituent,
    Vacancy,
    with_slots,
)
from induce.derivations.under_tree.plan import FRAGMENT, Plan
from induce.derivations.under_tree.tree import (
    ARGUMENTS,
    AUXILIARY,
    CASE,
    CONJUNCT,
    COORDINATOR,
    COPULA,
    MARKERS,
    MODIFIER,
    NOMINAL,
    OBJECT,
    PUNCTUATION,
    SUBJECT,
    VERBAL,
)

_ADJECTIVAL, _PREDICATIVE = S.with_feature("adj"), S.with_feature("pred")
_UTTERANCES = frozenset(["INTJ", "ADV", "PART", "ADP", "CCONJ", "SCONJ"])
_NO_ROLES: frozenset[str] = frozenset()


def _leaf(plan: Plan, word: int, category: Category) -> Derivation:
    sentence, plan.categories[word] = plan.tree.sentence, category
    return Derivation(category, "lex", (), 0, sentence.words[word], sentence.tags[word])


def _argument(plan: Plan, word: int) -> Constituent:
    if plan.hosted[word] or word in plan.passing or plan.tree.tags[word] not in NOMINAL:
        return Growth(plan, word).finished()
    noun = plan.tree.noun(word, plan.valency.shows_case)
    return Constituent(_leaf(plan, word, noun), noun, [])


def _functor(plan: Plan, word: int, category: Category) -> Derivation:
    """Derive the phrase of a modifier or function word that hands up no slot."""
    if not plan.hosted[word]:
        kind = kind_of(plan, word, _NO_ROLES, True, False)
        if kind == FUNCTOR:
            return _leaf(plan, word, category)
        if kind == NOUN and not (plan.dependents[word] or plan.tree.children[word]):
            noun = plan.tree.noun(word, plan.valency.shows_case)
            return Derivation(category, "TC", (_leaf(plan, word, noun),))
    return Growth(plan, word, category).finished().node


class Growth:
    """The phrase of `word`: as what it is, or as the category that is `wanted` of it.

    For a conjunct, `wanted` and `shared` are the core and the slots of the one before it.
    """

    def __init__(
        self,
        plan: Plan,
        word: int,
        wanted: Category | None = None,
        shared: list[Vacancy] | None = None,
    ) -> None:
        self.plan, self.word, self.wanted, self.shared = plan, word, wanted, shared
        self.modifies = modifies = wanted is not None and wanted.atom in ("", CONJ.atom)
        self.roles = roles = set(map(plan.roles.__getitem__, plan.dependents[word]))
        self.kind = kind = kind_of(plan, word, roles, modifies, bool(shared))
        hosted, layers = plan.hosted[word], []
        for other in hosted:
            layers.append(layer_of(plan, other, word, kind, modifies))
        self.coordinator = None if shared is None else self._coordinator()
        if self.coordinator is not None:
            layers[hosted.index(self.coordinator)] = order.CONJUNCTION
        self.steps = order.attachment_order(word, hosted, layers, kind == CLAUSE, plan.carriers)
        self.displaced = plan.displaced(word, MODIFIER) if word in plan.passing else []

        self.case_bearer = word
        has_slots = kind in (CLAUSE, NOUN_PREDICATE) or not roles.isdisjoint(ARGUMENTS)
        core, slots = self._core(), self._slots() if has_slots else []
        self.predicate_slots: list[Vacancy] | None = None
        """The slots that a noun has yet to gain, by becoming a predicate."""
        if kind == NOUN_PREDICATE:
            self.predicate_slots, slots = slots, []
        category = with_slots(core, slots) if slots else core
        self.phrase = Constituent(_leaf(plan, word, category), core, slots)
        if slots:
            self.phrase.drop(SILENT_OBJECT)

    def finished(self) -> Constituent:
        plan = self.plan
        for index, (word, layer) in enumerate(self.steps):
            if layer >= order.ADPOSITION:
                self._reach(layer)
            # Most dependents are plain modifiers.
            if plan.roles[word] == MODIFIER and not plan.carriers and word != self.case_bearer:
                self._modify(word)
            else:
                self._attach(word, index)
        self._reach(order.LAST)
        return self.phrase

    def _coordinator(self) -> int | None:
        plan = self.plan
        for word in plan.hosted[self.word]:
            if plan.roles[word] != PUNCTUATION:
                return word if plan.roles[word] == COORDINATOR and word < self.word else None
        return None

    def _core(self) -> Category:
        plan, word, wanted = self.plan, self.word, self.wanted
        tree, shows_case = plan.tree, plan.valency.shows_case
        if self.kind == FUNCTOR and wanted:
            return wanted
        if self.kind == CLAUSE:
            return self._clause_type(word) if tree.tags[word] in VERBAL else _ADJECTIVAL
        if plan.heads[word] < 0 and self.kind == NOUN:
            if tree.tags[word] == "PUNCT" and self.roles <= {PUNCTUATION}:
                return PUNCT
            if tree.tags[word] in _UTTERANCES and CASE not in self.roles:
                return S
        if shows_case and plan.roles[bearer := tree.case_bearer(word)] != CONJUNCT:
            self.case_bearer = bearer
            if bearer != word:
                return N
        noun = tree.noun(word, shows_case)
        return wanted if wanted and wanted.atom == N.atom and not noun.feature else noun

    def _clause_type(self, word: int) -> Category:
        return S.with_feature(self.plan.tree.morphology[word].form)

    def _slots(self) -> list[Vacancy]:
        """Derive the arguments, since their categories are part of this word's."""
        plan, word, overt = self.plan, self.word, []
        if not self.roles.isdisjoint(ARGUMENTS):
            others = plan.displaced(word, *ARGUMENTS)[::-1] if word in plan.passing else []
            for other, _ in reversed(self.steps):
                if other not in plan.carriers:
                    others.append(other)
            for other in others:
                if plan.roles[other] in ARGUMENTS:
                    plan.arguments[other] = argument = _argument(plan, other)
                    slash = "/" if other > word else "\\"
                    overt.append(Vacancy(slash, argument.offered, other, other in plan.carriers))
        if self.kind in (CLAUSE, NOUN_PREDICATE):
            return frame(plan, word, overt, self.shared)
        return overt

    def _reach(self, layer: int) -> None:
        """Take the steps that need no dependent, and that are due before this layer."""
        phrase = self.phrase
        if self.predicate_slots is not None and layer > order.LINKING_VERB:
            self._predicate(S)
        if phrase.slots and layer > order.OUTER_ARGUMENT:
            phrase.drop(SILENT_SUBJECT)
        if self.displaced and (self.kind == NOUN or layer >= order.SUBORDINATOR):
            while self.displaced:
                word = self.displaced.pop()
                phrase.await_modifier(word, "/" if word > self.word else "\\")
        if self.wanted and layer >= (order.OUTER_CONJUNCT if self.modifies else order.CONJUNCTION):
            phrase.change(self.wanted, self.shared or phrase.passing)
            self.wanted = None
        if layer == order.LAST and self.shared is not None and not phrase.node.category.conjunct:
            phrase.as_conjunct(None)

    def _predicate(self, core: Category) -> None:
        """Make a noun a predicate, with no copula to do it."""
        self.phrase.change(core, [*(self.predicate_slots or ()), *self.phrase.slots])
        self.predicate_slots = None

    def _attach(self, word: int, index: int) -> None:
        plan, phrase = self.plan, self.phrase
        role, after = plan.roles[word], word > self.word
        if role == PUNCTUATION:
            phrase.join(_leaf(plan, word, PUNCT), after, "punct")
        elif role in ARGUMENTS:
            if self.predicate_slots is not None:
                self._predicate(_PREDICATIVE if COPULA in self.roles else S)
            phrase.take(word, plan.arguments.get(word))
        elif word in plan.carriers:
            phrase.take(word, Growth(plan, word, phrase.slot_of(word).category).finished())
        elif role in MARKERS:
            later = (plan.roles[other] for other, _ in self.steps[index + 1 :])
            self._mark(word, MARKERS.isdisjoint(later))
        elif role in (COPULA, AUXILIARY):
            self._auxiliary(word)
        elif role == CONJUNCT and self._coordinates(word):
            conjunct = Growth(plan, word, phrase.core, phrase.shared_slots()).finished()
            phrase.join(conjunct.node, after, "&")
        elif word == self.coordinator:
            phrase.as_conjunct(_functor(plan, word, CONJ))
        elif role == FRAGMENT:
            phrase.join(Growth(plan, word).finished().node, after, "join")
        elif word == self.case_bearer and phrase.core == N and word not in plan.passing:
            self._function_word(word, 0, plan.tree.noun(self.word, True), True)
        else:
            self._modify(word)

    def _modify(self, word: int) -> None:
        plan, phrase, after = self.plan, self.phrase, word > self.word
        if word in plan.passing:
            phrase.await_modifier(word, "/" if after else "\\")
            phrase.take(word, Growth(plan, word, phrase.slot_of(word).category).finished())
        else:
            category, rule = phrase.modifier("\\" if after else "/")
            phrase.join(_functor(plan, word, category), after, rule)

    def _mark(self, word: int, is_last: bool) -> None:
        """The last marker makes a modifier of the phrase. Any other is its feature."""
        phrase, form = self.phrase, self.plan.tree.spelling(word)
        if is_last and self.modifies and self.wanted and self.predicate_slots is None:
            gaps = next((n for n, s in enumerate(phrase.slots) if s.filler != OPEN), None)
            self._function_word(word, len(phrase.slots[:gaps]), self.wanted, False)
        elif phrase.core.atom == S.atom:
            self._retype(word, S.with_feature(form))
        elif phrase.core.atom:
            self._retype(word, PP.with_feature(form))
        else:
            self._modify(word)

    def _auxiliary(self, word: int) -> None:
        phrase, clause = self.phrase, self._clause_type(word)
        if (slots := self.predicate_slots) is not None:
            self._function_word(word, 0, with_slots(clause, slots), True)
            phrase.core, phrase.slots, self.predicate_slots = clause, slots + phrase.slots, None
        elif phrase.core.atom == S.atom:
            self._retype(word, clause)
        else:
            self._modify(word)

    def _retype(self, word: int, core: Category) -> None:
        """Change the core by a function word, which takes a verb phrase whole."""
        slots = self.phrase.slots
        if core == self.phrase.core:
            self._modify(word)
        else:
            self._function_word(word, int(len(slots) == 1 and not slots[0].passes), core, True)

    def _function_word(self, word: int, inner: int, core: Category, keeps: bool) -> None:
        category = self.phrase.function_word("\\" if word > self.word else "/", inner, core, keeps)
        self.phrase.give_to(_functor(self.plan, word, category), inner, core, keeps)

    def _coordinates(self, word: int) -> bool:
        """Whether a conjunct can have this phrase's category. If not, it is a modifier."""
        plan, slots = self.plan, self.phrase.slots
        if word < self.word or self.phrase.passing:
            return False
        if not slots:
            return True
        taken = (SUBJECT,) if len(slots) == 1 else (SUBJECT, OBJECT)
        return self.phrase.core.atom == S.atom and not plan.having(word, *taken)
