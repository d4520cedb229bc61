"""Read what each content word's function words say: its quantity, negation, modality and tense."""

from dataclasses import replace

from entail.semantics.quantity import EVERY, LEAST_YEAR, Quantity, quantity_of
from entail.semantics.tree import ContentTree
from entail.semantics.words import DEGREES, ContentWord, FunctionWord

# "Must not" is "not allowed to", and "sometimes not" is "not always".
_DUALS = {"obligation": "permission", "possibility": "certainty", "sometimes": "always"}
_DUALS |= {dual: kind for kind, dual in _DUALS.items()} | {"often": "usually"}


def read_function_words(tree: ContentTree) -> None:
    for word in tree.words.values():
        for function_word in word.function_words:
            _read(word, function_word, tree)
    for word in tree.words.values():
        _read_operators(word, tree)
        _read_form(word, tree)
    for word in tree.words.values():
        word.passive = _is_passive(word, tree)
        word.tense = _tense(word, tree)
        if word.parent is None and tree.forms[-1] == "?":
            word.modals = ("question", *word.modals)
        elif word.parent is None and _is_command(word, tree):
            word.modals = ("command",)


def _read(word: ContentWord, function_word: FunctionWord, tree: ContentTree) -> None:
    language, (index, form, lemma, tag, relation, _) = tree.language, function_word
    is_marker = relation == "case" or (relation == "mark" and tag != "PART")
    is_marker |= language.has("condition", form)
    if language.kind("quantifiers", form) == "only":
        word.only = form
    elif is_marker and (relation == "case" or not language.has("empty", form)):
        word.marker = f"{word.marker} {form}".strip()
    elif language.has("additive", form) and index > word.position:
        return
    elif language.kind("degree", form) in DEGREES and not (tag == "DET" and word.kind == "noun"):
        word.degree = language.kind("degree", form)
    elif quantity := quantity_of(form, language):
        _quantify(word, function_word, quantity, tree)
    elif language.has("definite", form) and relation == "det":
        word.is_definite = True
    elif language.has("free_choice", form) and _is_free_choice(word, tree):
        word.quantity = replace(EVERY, text=form)
    elif tag == "DET" or (tag == "PART" and "negation" not in language.words):
        is_known = language.kind("quantifiers", form) or language.has("empty", form)
        word.unlisted |= set() if is_known or tree.negates(index) else {lemma}


def _quantify(
    word: ContentWord, function_word: FunctionWord, quantity: Quantity, tree: ContentTree
) -> None:
    is_correlative = tree.language.has("correlative", quantity.text)
    is_pair = is_correlative and bool(word.dependents("conj")) and not word.is_plural
    is_partitive = quantity.text != function_word.form
    is_idle = function_word.relation == "cc" or (word.is_name and not is_partitive) or is_pair
    if is_idle and not quantity.denied:
        return  # the "both" of "both Ana and Bo"
    if word.kind != "noun" or (word.is_predicate and quantity.is_universal):
        if quantity.denied:  # "neither sang nor danced", "no taller than"
            word.negations.append(function_word)
        elif quantity.is_universal and word.subject:  # "they all sang"
            word.subject.quantity = quantity
        elif quantity.kind == "count":
            word.quantity = quantity
        else:
            word.unlisted.add(quantity.text)
        return
    before = function_word.position - 1
    if (
        before >= 0
        and tree.negates(before)
        and "AUX" not in tree.sentence.tags[before - 1 : before]
    ):
        negation = tree.forms[before]  # "not every"
        quantity = replace(quantity, denied=not quantity.denied, text=f"{negation} {quantity.text}")
        host = tree.host(before)
        host.function_words = [other for other in host.function_words if other.position != before]
    earlier = word.quantity
    is_of_one = tree.language.has("indefinite", *tree.forms[function_word.position + 1 :][:1])
    if is_of_one or (earlier.text and not earlier.is_existential):  # "half a cake", "all but two"
        word.unlisted.add(quantity.text)
    else:
        word.quantity = replace(quantity, denied=quantity.denied != earlier.denied)  # "no two"


def _is_free_choice(word: ContentWord, tree: ContentTree) -> bool:
    is_standard = "standard_marker" in tree.language.kinds("degree", word.marker)
    return is_standard or bool(word.relation == "nsubj" and word.parent and not word.parent.parent)


def _read_operators(word: ContentWord, tree: ContentTree) -> None:
    """Collect negations, modals and frequency, and move each negation outside the other two."""
    language = tree.language
    if tree.has_feature(word.position, "Polarity=Neg") and word.kind == "verb":
        word.negations.append(FunctionWord(word.position, word.form, word.lemma, "VERB", "", 0))
    for function_word in sorted(word.function_words, key=lambda other: -other.rank):
        if tree.negates(function_word.position) and function_word.form not in word.marker.split():
            word.negations.append(function_word)
            word.modals = tuple(_DUALS.get(modal, modal) for modal in word.modals)
            word.frequency = _DUALS.get(word.frequency, word.frequency)
        if modal := language.kind("modals", function_word.form):
            word.modals += (modal,) if modal not in word.modals else ()
        word.frequency = language.kind("frequency", function_word.form) or word.frequency


def _read_form(word: ContentWord, tree: ContentTree) -> None:
    language, form = tree.language, word.form.lower()
    if language.kind("degree", form) in ("more", "less", "as"):  # "earns more"
        word.degree = language.kind("degree", form)
    elif word.kind in ("adjective", "adverb") and form != word.lemma:
        for degree, kind in (("more", "comparative_ending"), ("most", "superlative_ending")):
            if form.endswith(tuple(language.degree.get(kind, ()))):
                word.degree = degree
    is_active = language.has_ending("active_ending", form) and form != word.lemma
    word.is_progressive = word.kind == "verb" and is_active and "be" in word.function_lemmas("aux")
    if language.has("pro_noun", form) and word.kind == "noun" and word.parent:
        word.lemma, word.tag = language.first("pro_noun"), "NOUN"
    elif not (number := quantity_of(form, language)) or word.kind != "noun":
        return
    elif word.relation == "obj" and number.low < LEAST_YEAR and "pro_noun" in language.words:
        word.lemma, word.tag, word.quantity = (
            language.first("pro_noun"),
            "NOUN",
            number,
        )  # "has five"
    elif number.kind == "share" and not word.children:  # "rose by 5%"
        word.lemma, word.tag, word.quantity = number.kind, "NOUN", number
    elif word.tag == "NUM" and number.is_bare:
        word.lemma = f"{number.low:.15g}"


def _is_command(verb: ContentWord, tree: ContentTree) -> bool:
    """Whether a sentence is an imperative. "Sign contract" without a mark is just a phrase."""
    is_bare = verb.kind == "verb" and verb.form.lower() == verb.lemma and verb.position == 0
    is_english_like = is_bare and bool(tree.language.tense) and tree.forms[-1] in (".", "!")
    return is_english_like or tree.has_feature(verb.position, "Mood=Imp")


def _of_clause(word: ContentWord, tree: ContentTree) -> list[FunctionWord]:
    """List a predicate's function words, without those of "it is false that" before it."""
    if word.subject and tree.heads[word.subject.position] == word.position:
        return [w for w in word.function_words if tree.heads[w.position] == word.position]
    return word.function_words


def _is_passive(word: ContentWord, tree: ContentTree) -> bool:
    language, labels = tree.language, tree.sentence.relations or ()
    if word.kind != "verb" or language.has_ending("active_ending", word.form):
        return False
    labelled = any(labels[child].endswith(":pass") for child in tree.below[word.position])
    if labelled or tree.has_feature(word.position, "Voice=Pass"):
        return True
    helpers = [w for w in _of_clause(word, tree) if w.relation in ("aux", "cop", "governor")]
    if helpers or word.has_subject or "active_ending" not in language.words:
        is_small = not helpers and word.relation == "ccomp" and not word.dependents("obj")
        if (
            is_small and word.parent and language.has("causative", word.parent.lemma)
        ):  # "had it cut"
            return word.form.lower() != word.lemma
        return bool(helpers) and language.has("passive_auxiliary", helpers[-1].lemma)
    if word.relation == "conj" and word.parent:
        return word.parent.passive
    return word.relation in ("acl", "amod", "xcomp") and word.form.lower() != word.lemma


def _tense(word: ContentWord, tree: ContentTree) -> str:
    language = tree.language
    for tense, feature in (("past", "Past"), ("present", "Pres"), ("future", "Fut")):
        if tree.has_feature(word.position, f"Tense={feature}") and not language.tense:
            return tense
    verbs = [(w.form, w.lemma) for w in _of_clause(word, tree) if w.tag in ("AUX", "VERB")]
    marked = language.kinds("tense", *(form for form, _ in verbs))
    if "future" in marked:
        return "future"
    if word.modals or not language.tense:
        return ""
    if "past" in marked or "perfect" in marked:
        return "past"
    if "present" in marked:
        return "present"
    if not verbs and (word.kind != "verb" or not word.has_subject or word.relation == "xcomp"):
        return word.parent.tense if word.parent and word.relation == "conj" else ""
    form, lemma = verbs[0] if verbs else (word.form.lower(), word.lemma)
    if form == lemma:
        is_bare = word.relation == "ccomp" and not word.function_words  # "saw Ana leave"
        return "" if is_bare or "invariant" in language.kinds("tense", form) else "present"
    if language.has_ending("active_ending", form):
        return ""
    return "present" if form.endswith(tuple(language.tense.get("present_ending", ()))) else "past"
