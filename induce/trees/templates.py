"""The features of the models of arcs and labels. `table.py` explains how they are written."""


def _list(text: str) -> tuple[str, ...]:
    return tuple(" ".join(template.split()) for template in text.split(","))


_OF_CHART = {"posterior", "likely", "reversed", "onward", "d.category", "d.shape", "h.shape"}


def without_chart(templates: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(template for template in templates if _OF_CHART.isdisjoint(template.split()))


NEUTRAL = _list("posterior, kin likely, reversed kin, onward kin, far likely, marks likely")
"""The features that hold under any head scheme."""

ADVISED, ADVISED_LABELS = ("posterior",), ("d.tag d.shape h.tag",)
"""What the grammar adds to the network's scores. More features fit the languages that they were
fitted to, and do worse on others."""

ALONE, ALONE_LABELS = ("advised",), ("d.tag h.tag",)
"""What corrects the network's scores where the chart is not read."""

FEW_TREES = NEUTRAL + _list("""
    advised, d.tag h.tag side, d.tag h.tag distance, d.tag posterior, d.tag h.tag side like-head,
    d.tag h.tag side verbs, d.tag h.tag side marks, d.tag d.shown h.tag side, d.tag h.tag h.up side,
    d.before d.tag h.tag side, d.tag d.after h.tag side, d.tag h.before h.tag side,
    d.tag h.tag h.after side, d.own h.own side, d.fine h.fine side, d.form distance,
    d.form h.tag side, h.form side, d.tag h.lemma distance, d.lemma h.lemma, d.tag d.end h.tag side,
    d.tag h.tag h.end side, d.tag d.features h.tag side, d.tag h.tag h.features side,
    d.marker h.tag side, d.tag h.marker side, d.form-before d.tag h.tag side,
    d.form-after d.tag h.tag side
""")
"""Beside the network, a few trees teach no more through the features of `TAUGHT` than these."""

TAUGHT = NEUTRAL + _list("""
    d.tag posterior, h.tag likely, d.tag h.tag, d.class h.class, d.tag h.tag likely,
    d.tag h.tag kin, d.tag h.tag side reversed, d.tag onward d.up, d.tag h.tag side kin d.up,
    d.tag h.tag distance, d.class h.class side order, d.tag h.tag distance order,
    d.tag h.tag side kin order, d.tag h.tag side reach, d.tag h.tag side like-head,
    d.tag h.tag side like-dependent, d.tag h.tag side verbs, d.tag h.tag side marks,
    d.tag h.tag side coordinators marks, d.tag h.tag side nouns adpositions,
    d.tag d.shown h.tag side, d.tag h.tag h.shown side, d.tag d.shown h.shown kin,
    d.tag d.shown h.tag side like-head order, d.tag d.shape h.tag kin, d.tag h.tag h.shape side,
    d.tag h.tag h.up side, d.tag h.tag same-case agrees, d.tag h.tag side same-end same-marker,
    d.tag d.shown same-case same-end same-marker same-form, d.before d.tag h.tag side,
    d.tag d.after h.tag side, d.tag h.before h.tag side, d.tag h.tag h.after side,
    d.tag d.opens h.tag side, d.tag d.closes h.tag side, d.tag d.dependents h.tag h.dependents,
    d.tag h.tag h.nouns kin, d.tag d.verbform h.tag h.verbform side, d.tag d.case h.tag,
    d.tag side, h.tag side, distance, d.tag kin, d.tag h.tag side, d.own h.own side, d.fine side,
    d.fine h.tag side, d.tag h.fine side, d.fine h.fine side, d.fine kin,
    d.form side, d.form distance, d.form h.tag side, d.form kin, d.lemma h.tag,
    h.form side, d.tag h.form side, d.tag h.lemma distance, d.lemma h.lemma,
    d.tag d.end h.tag side, d.tag h.tag h.end side, d.tag d.ending h.tag, d.tag h.ending side,
    d.tag d.end distance, d.tag d.start h.tag side, d.tag d.features h.tag side,
    d.tag h.tag h.features side, d.tag d.case h.tag h.case side, d.tag d.case distance,
    d.marker h.tag side, d.marker d.tag reach side, d.marker h.lemma, d.marker kin,
    d.tag h.marker side, d.coordinator h.tag side like-head, d.tag d.category h.tag side,
    d.form-before d.tag h.tag side, d.form-after d.tag h.tag side, d.tag h.form-before side,
    d.tag h.form-after side, d.before d.tag h.before h.tag side, d.tag d.after h.before h.tag side,
    d.before d.tag h.tag h.after side, d.tag d.after h.tag h.after side
""")

IN_DOUBT = _list("""
    d.doubt h.doubt likely, d.doubt h.doubt distance, d.doubt h.tag side, d.tag h.doubt side,
    d.doubt d.tag h.tag side, d.tag h.doubt h.tag side, d.doubt kin, h.doubt kin, d.doubt posterior,
    d.end side, h.end side, h.ending, d.start side, h.start side, d.ending distance,
    d.end h.end side, same-end distance, d.form distance side, h.form distance, side reach,
    verbs side, marks side, d.tag distance, h.tag distance, d.tag reach side, d.tag verbs side,
    h.tag verbs side, d.form-before side, d.form-after side, h.form-before side, h.form-after side,
    d.before distance, d.after distance, h.before side distance, h.after side distance
""")
"""The features for predicted tags. Most name one tag or none, so that a wrong tag spares them."""

GLOSSED = _list("""
    d.meaning side, d.meaning distance, d.meaning h.tag side, d.tag h.meaning side,
    d.tag d.abbreviations h.tag side, d.tag h.abbreviations side, d.abbreviation distance,
    d.abbreviation h.abbreviation side
""")

UNIVERSAL_LABELS = _list("""
    d.tag, d.class h.tag, d.tag h.tag side, d.tag h.class side order, d.tag d.shown h.tag,
    d.tag d.shown side, d.tag d.case h.tag, d.tag d.prontype h.tag, d.tag d.shape h.tag,
    d.tag h.tag h.shown side, d.tag h.tag distance, d.tag h.tag side marks,
    d.tag h.tag same-case agrees, d.tag h.tag side rank order, d.tag d.verbform d.nouns h.tag,
    d.tag h.shape rank, d.tag h.tag d.dependents reach, d.tag h.tag h.voice side,
    d.tag h.tag side rank h.nouns, d.class h.tag side rank d.shown, d.case h.tag d.shown,
    d.case rank side, d.tag h.tag agrees d.person side, h.tag side distance d.dependents order,
    d.tag h.tag side d.before, d.tag h.tag side d.after, d.tag h.tag coordinators marks d.shown,
    d.shape h.tag, h.tag d.shown rank side order, d.verbform d.shown h.tag side, d.tag h.tag h.up,
    d.tag h.tag d.opens, d.tag h.tag d.closes
""")

FEW_TREES_LABELS = ADVISED_LABELS + _list("""
    d.tag, d.tag h.tag side, d.tag d.shown h.tag, d.tag d.case h.tag, d.tag h.tag distance,
    d.tag h.tag side rank, d.tag h.tag side d.before, d.tag h.tag side d.after, d.form,
    d.lemma h.tag, d.own h.own side, d.fine h.tag, d.tag d.end h.tag, d.tag d.features,
    d.marker d.tag h.tag, d.marker h.lemma, d.tag h.lemma side, d.tag d.form-before,
    d.tag d.form-after
""")

TAUGHT_LABELS = UNIVERSAL_LABELS + _list("""
    d.form, d.lemma h.tag, d.own h.own side, d.fine h.tag, d.fine h.fine, d.tag d.end h.tag,
    d.tag d.ending, d.tag d.features, d.marker d.tag h.tag, d.marker h.lemma, d.tag h.lemma side,
    d.tag d.form-before, d.tag d.form-after, d.tag h.end side, d.tag h.tag side h.nouns
""")

LABELS_IN_DOUBT = _list("""
    d.doubt d.tag, d.doubt h.tag side, h.doubt d.tag side, d.end, d.ending, d.start, d.form side,
    h.form side, d.end h.end side, d.tag h.start side, side distance, d.tag side, d.tag d.start,
    d.end side h.tag, d.tag h.tag, h.tag side, d.dependents side, d.shown, d.marker, d.form-before,
    d.form-after, d.before d.after, d.before side distance, d.after side distance
""")

GLOSSED_LABELS = _list("""
    d.meaning, d.tag h.meaning side, d.tag d.abbreviations, d.abbreviation h.tag,
    d.tag h.abbreviation side
""")

CUSTOM_LABELS = TAUGHT_LABELS + _list("d.own, d.fine, d.class, d.tag side, d.tag d.shape")
"""The features for labels that are not UD's, and so have no weights from other languages.

More then rests on the word itself. Without the last five, a head that was never seen with the
word's tag can outvote the tag.
"""
