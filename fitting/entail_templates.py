"""Generates inference pairs from templates: `python fitting/entail_templates.py COUNT SEED`.

A label comes from listing the possible worlds. Tense is ignored, "only" restricts a name,
quantifiers take scope from left to right, and "as tall as" means equally tall. A pair is dropped
if its label depends on how "or", "unless", "few", "many" or an empty class is read.
"""

import sys
from functools import cache, reduce
from itertools import pairwise, product
from operator import and_, eq, ge, gt, le, lt, or_
from random import Random

NAMES = """Ida Tom Anna Ben Carla David Emma Frank Grace Henry Irene Jack Karen Leo Maria Nick Olga
Paul Rita Sam Tina Victor Wendy Adam Beth Carl Diana Eric Fiona George Helen Ian Julia Kevin Laura
Mark Nina Oscar Paula Ralph Sara Ted Vera Walter Alice Bruno Clara Dan Ellen Fred Gina Hugo Ivan
Jane Kate Luis Megan Noah Omar Peter Rosa Simon Tara Amy Brian Chloe Derek Eva Felix Hannah James
Linda Martin Nora Priya Robert Susan Yusuf Zoe Mei"""
COUNTRIES = """Peru Chile France Spain Japan Kenya Egypt India Canada Brazil Norway Poland Greece
Nepal Ghana Cuba Italy Mexico Sweden Iraq Laos Fiji Oman Latvia Angola Togo Iran China Mali Niger"""
TOWNS = """Paris Lima Tokyo Cairo Oslo Boston Madrid Dublin Rome Lagos Perth Kyiv Lisbon Seoul Bern
Prague Denver Delhi Berlin Tartu Ystad Gubbio Ludlow Kitale Timaru Sibiu Elko Zwolle Ica Bodmin"""
NUMBERS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
fifteen sixteen seventeen eighteen nineteen twenty twenty-one twenty-two twenty-three"""
VERBS = {True: "call thank help invite praise", False: "visit tour explore photograph paint"}
TRADES = ["painters", "singers", "farmers", "doctors", "teachers", "sailors", "poets", "bakers"]
SCALES = ["tall taller shorter", "old older younger", "rich richer poorer", "fast faster slower"]
SCALES += ["careful more_careful more_careless", "patient more_patient more_impatient"]
# Each line has three ever wider nouns, then another noun that falls under the widest.
ANIMALS = ["poodle dog animal cat", "sparrow bird animal horse", "cobra snake reptile turtle"]
HUMANS = ["violinist musician person nurse", "surgeon doctor person farmer"]
BOUNDS = {"at least": ge, "at most": le, "exactly": eq, "more than": gt, "fewer than": lt}
SINGULAR = ["every", "each", "a", "not every"]
PRECISE = [*SINGULAR, "all", "some", "no", "most"]
NUMERIC = [f"{bound} {n}" for bound in list(BOUNDS)[:3] for n in (3, 4)]
FAMILIES = [PRECISE, PRECISE + NUMERIC, ["few", "many", "most"], ["many", "several", "some", "no"]]
LABELS = {(True,): "entailment", (False,): "contradiction", (False, True): "neutral"}
Draft = tuple[list[str], str, str | None]  # The facts, the second text, and the label if any.
Truths = frozenset[tuple[bool, bool]]  # The values that two statements can have together.


@cache
def variables(count: int) -> list[int]:
    """Independent propositions, each as the bit set of the worlds in which it is true."""
    return [int(("1" * 2**i + "0" * 2**i) * 2 ** (count - i - 1), 2) for i in range(count)]


def signed(worlds: int, affirmed: bool) -> int:
    return worlds if affirmed else ~worlds


def together(first: int, second: int) -> Truths:
    pairs = product((False, True), repeat=2)
    return frozenset((a, b) for a, b in pairs if signed(first, a) & signed(second, b))


def verdict(*readings: Truths) -> str | None:
    """The label that all readings give, provided that the first statement can be true."""
    labels = {LABELS.get(tuple(sorted(b for a, b in truths if a))) for truths in readings}
    return labels.pop() if len(labels) == 1 else None


def decided(claims: list[tuple[str, int]], *assumptions: int) -> Draft:
    """The last claim is the second text. Each assumption gives a further reading of the rest."""
    texts, worlds = zip(*claims, strict=True)
    readings = [together(reduce(and_, worlds[:-1], a), worlds[-1]) for a in (-1, *assumptions)]
    return list(texts[:-1]), texts[-1], None if texts[-1] in texts[:-1] else verdict(*readings)


class Scene:
    """The names and the verb of one pair, and the ways to word facts about them."""

    def __init__(self, rng: Random) -> None:
        self.rng, names = rng, rng.sample(NAMES.split(), 80)
        pools = {"people": names[20:50], "countries": COUNTRIES.split(), "places": TOWNS.split()}
        self.noun = rng.choice(list(pools))
        self.subjects, self.bystanders = names[:20], names[50:]
        self.objects = rng.sample(pools[self.noun], 30)  # The last ten are for the bystanders.
        self.verb = rng.choice(VERBS[self.noun == "people"].split())
        self.coin = lambda chance=0.5: rng.random() < chance
        self.flipped, self.denied, self.sweeping = self.coin(), self.coin(0.25), False

    def fact(self, who: str, what: str, true: bool = True, only: str = "", verb: str = "") -> str:
        """A clause, in which `only` may be "subject" or "object"."""
        verb, has = verb or self.verb, "have" if " and " in who or "people" in who else "has"
        past = verb.removesuffix("e") + "ed"
        limited = [f"{past} only", f"only {past}", f"{has} only {past}", f"{has} {past} only"]
        denied = [f"{word} {past}" for word in ("never", f"{has} not", f"{has}n't", f"{has} never")]
        forms = limited if only == "object" else [past, f"{has} {past}"]
        forms = forms if true else [f"didn't {verb}", f"did not {verb}", *denied]
        return f"{'only ' * (only == 'subject')}{who} {self.rng.choice(forms)} {what}"

    def about(self, phrase: str, true: bool = True, only: bool = False) -> str:
        """A clause with the phrase as its subject if the scene is flipped, else as its object."""
        who, what = (phrase, self.objects[0]) if self.flipped else (self.subjects[0], phrase)
        return self.fact(who, what, true, ("subject" if self.flipped else "object") * only)

    def listed(self, items: list[str], word: str = "and", comma: bool = False) -> str:
        link = f"{',' * (comma or (len(items) > 2 and self.coin(0.3)))} {word} "
        return link.join(filter(None, [", ".join(items[:-1]), items[-1]]))

    def written(self, sentences: list[str]) -> str:
        return ". ".join(text[0].upper() + text[1:] for text in sentences) + "." * self.coin()

    def story(self, facts: list[str]) -> str:
        """Mixes in irrelevant facts. A fact that a comma would make ambiguous stands alone."""
        rng, verbs = self.rng, ["mention", *[self.verb] * (0 if self.sweeping else 3)]
        for who in self.bystanders[: rng.choice([0, 0, 0, 1, 2, rng.randint(3, 22), 18])]:
            what, only = rng.choice(self.objects[20:]), "object" * self.coin(0.2)
            facts = [*facts, self.fact(who, what, self.coin(0.8), only, rng.choice(verbs))]
        risky = {"if", "unless", *["and", "or", "nor"] * (self.flipped or self.noun == "people")}
        run = [] if self.coin(0.4) else [text for text in facts if not risky & set(text.split())]
        sentences, run = [text for text in facts if text not in run], rng.sample(run, len(run))
        if run:
            sentences.append(self.listed(run, comma=True) if self.coin() else ", ".join(run))
        return self.written(rng.sample(sentences, len(sentences)))


def negation(scene: Scene) -> Draft:
    rng, cells, claims = scene.rng, list(enumerate(variables(9))), []
    facts = [(cell, rng.choice(["", "", "subject", "object"])) for cell in rng.sample(cells, 4)]
    for (k, worlds), only in [*facts[: rng.randint(1, 4)], (rng.choice(cells), "")]:
        line = {"subject": cells[k % 3 :: 3], "object": cells[k - k % 3 :][:3]}.get(only, [])
        true, others = bool(only) or scene.coin(), reduce(or_, (w for i, w in line if i != k), 0)
        text = scene.fact(scene.subjects[k // 3], scene.objects[k % 3], true, only)
        claims.append((text, signed(worlds, true) & ~others))
    return decided(claims)


def connective(scene: Scene) -> Draft:
    rng, size, claims, exclusive = scene.rng, scene.rng.randint(2, 8), [], []
    names, atoms = scene.subjects if scene.flipped else scene.objects, variables(size + 3)
    for turn, length in enumerate([size, *[1] * scene.coin(0.3), rng.choice([1, 1, 2, 2, 3])]):
        chosen = rng.sample(range(size + 2 * bool(turn)), length)  # The last atom is all the rest.
        word, true = (rng.choice(["and", "or", "nor"]), True) if length > 1 else ("", scene.coin())
        only = true and word != "nor" and scene.coin(0.15 if turn else 0.4)
        opening = "neither " if word == "nor" else "either " * (word == "or" and scene.coin())
        worlds = reduce(and_ if word == "and" else or_, (atoms[i] for i in chosen))
        others = reduce(or_, (atom for i, atom in enumerate(atoms) if only and i not in chosen), 0)
        both = (atoms[i] & atoms[j] for i in chosen for j in chosen if i < j and word == "or")
        exclusive.append(~reduce(or_, both, 0))
        phrase = opening * (not only) + scene.listed([names[i] for i in chosen], word)
        worlds = signed(worlds, true and word != "nor") & ~others
        claims.append((scene.about(phrase, true, only), worlds))
    return decided(claims, reduce(and_, exclusive[:-1]))


def counting(scene: Scene) -> Draft:
    rng, size, only = scene.rng, scene.rng.randint(1, scene.rng.choice([6, 20])), scene.coin()
    names, noun = (scene.subjects, "people") if scene.flipped else (scene.objects, scene.noun)
    listing = scene.about(scene.listed(names[:size]), only=only)
    claims = [(listing, 2**size if only else 2**30 - 2**size)]  # In world n the number is n.
    for _ in range(2):
        bound, number = rng.choice(list(BOUNDS)), max(2, size + rng.randint(-3, 3))
        word = bound.replace("fewer", rng.choice(["fewer", "less"]))
        text = scene.about(f"{word} {rng.choice([number, NUMBERS.split()[number]])} {noun}")
        claims.append((text, sum(BOUNDS[bound](n, number) << n for n in range(30))))
    return decided(rng.choices([claims[::2], claims[1:], claims], [6, 3, 1])[0])


def comparative(scene: Scene) -> Draft:
    """The facts form a tree. Two people are ordered if the steps between them all go one way."""
    rng, facts, trend = scene.rng, [], scene.rng.choice([1, -1])
    plain, more, less = (word.replace("_", " ") for word in rng.choice(SCALES).split())
    words = {1: [f"{more} than"], 0: [f"as {plain} as"], -1: [f"{less} than", f"less {plain} than"]}
    names = scene.subjects[: rng.randint(2, rng.choice([4, 13]))]
    paths: dict[str, set[tuple[str, int]]] = {names[0]: set()}
    while group := names[len(paths) :][: rng.choice([1, 1, 1, 1, 2, 4])]:
        old, sign = rng.choice([*paths, *[[*paths][-1]] * 12]), rng.choice([trend] * 3 + [0, 1, -1])
        paths |= {new: paths[old] | {(new, sign)} for new in group}
        forward = f"{old} is {rng.choice(words[sign])} {scene.listed(group)}"
        backward = f"{group[0]} is {rng.choice(words[-sign])} {old}"
        facts.append(forward if group[1:] or scene.coin(0.7) else backward)
    (a, b), sign = rng.sample(names, 2), rng.choice([1, 1, -1, -1, 0])
    steps = {s for _, s in paths[b] - paths[a]} | {-s for _, s in paths[a] - paths[b]}
    truths = frozenset((True, s == sign) for s in (words if {1, -1} <= steps else [sum(steps)]))
    second = f"{a} is {rng.choice(words[sign])} {b}"
    return facts, second, None if second in facts else verdict(truths)


def conditional(scene: Scene) -> Draft:
    rng, size, claims, strict = scene.rng, scene.rng.choice([2, 2, 3, 3, 4, 5]), [], -1
    signs, cases = [scene.coin(0.7) for _ in range(size)], list(product(range(size), (False, True)))
    texts = {(i, true): scene.fact(scene.subjects[i], scene.objects[i], true) for i, true in cases}
    worlds = {(i, true): signed(variables(size)[i], true) for i, true in cases}
    for cause, effect in pairwise(enumerate(signs)):
        forms = [f"if {texts[cause]}{link} {texts[effect]}" for link in (" then", ", then")]
        text = rng.choice([*forms, f"{texts[effect]} if {texts[cause]}"])
        if not cause[1] and scene.coin():
            text = f"{texts[effect]} unless {texts[cause[0], True]}"
            strict &= worlds[cause] | ~worlds[effect]
        claims.append((text, ~worlds[cause] | worlds[effect]))
    ends = [(i, scene.coin()) for i in rng.sample(range(size), 2)]
    return decided(claims + [(texts[case], worlds[case]) for case in ends], strict)


def syllogism(scene: Scene) -> Draft:
    """Variable k says that someone has just the trades whose bits are set in k."""
    rng, nouns, claims, particular = scene.rng, scene.rng.sample(TRADES, 3), [], ["some", "not all"]
    kinds = [{k: atom for k, atom in enumerate(variables(8)) if k >> i & 1} for i in range(3)]
    for pair in [(0, 1), (1, 2), (0, 2)] if scene.coin(0.8) else [(0, 1), (0, 1)]:
        (a, b), word = rng.sample(pair, 2), rng.choice(["all", "no", *particular])
        found = reduce(or_, (w for k, w in kinds[a].items() if (k in kinds[b]) != ("all" in word)))
        claims.append((f"{word} {nouns[a]} are {nouns[b]}", signed(found, word in particular)))
    return decided(claims, reduce(and_, (reduce(or_, kind.values()) for kind in kinds)))


def quantifier(scene: Scene) -> Draft:
    """Four people and four places are enough to satisfy three statements that are consistent."""
    rng, claims, people, places = scene.rng, [], scene.subjects[:2], scene.objects[:2]
    rows, scene.sweeping = [variables(16)[i::4] for i in range(4)], True
    for _ in range(rng.choice([2, 2, 3])):
        who = rng.choice([*people, "everyone", "someone", "nobody"])
        what = rng.choice([*places, "every place", "some place"])
        true = who not in people or scene.coin()
        inner, outer = (and_ if word.startswith("every") else or_ for word in (what, who))
        went = [row[places.index(what)] if what in places else reduce(inner, row) for row in rows]
        worlds = went[people.index(who)] if who in people else reduce(outer, went)
        what = what if (affirmed := true and who != "nobody") else what.replace("some ", "any ")
        claims.append((scene.fact(who, what, true), signed(worlds, affirmed)))
    return syllogism(scene) if scene.noun == "people" else decided(claims)


def holds(word: str, yes: int, no: int, loose: bool) -> bool:
    """A quantifier's value, given how many do and do not. Loosely, "few" and "many" are shares."""
    many, (bound, _, number) = 2 * yes > no if loose else yes > 3, word.rpartition(" ")
    values = {"some": yes > 0, "a": yes > 0, "no": yes == 0, "most": yes > no, "not every": no > 0}
    values |= {"few": not many, "many": many, "several": yes > 2 - loose}
    return BOUNDS[bound](yes, int(number)) if bound in BOUNDS else values.get(word, not no)


@cache
def tallies(members: Truths, doers: Truths) -> set[tuple[int, ...]]:
    """How many of each of two classes can do and not do what is said of it, up to seven."""
    found: set[tuple[int, ...]] = {(0, 0, 0, 0)}
    for (a, b), (x, y), _ in product(members, doers, range(7)):
        one = (a and x, a and not x, b and y, b and not y)
        found |= {new for old in found if max(new := tuple(map(int.__add__, old, one))) < 8}
    return found


@cache
def outcomes(first: str, second: str, members: Truths, doers: Truths, loose: bool) -> Truths:
    """The values of two quantified statements. Loosely, the second class may be empty."""
    cells = list(product(range(8), repeat=2))
    one, two = ({(y, n): holds(word, y, n, loose) for y, n in cells} for word in (first, second))
    counts = (t for t in tallies(members, doers) if any(t[:2]) and (loose or any(t[2:])))
    return frozenset((one[a, b], two[c, d]) for a, b, c, d in counts) if first else doers


def phrases(scene: Scene, human: bool, words: list[str], vary: bool) -> tuple[list[str], Truths]:
    """Two quantified noun phrases, and the ways in which one thing can fall under them."""
    rng, (narrow, middle, wide, other, x, y, z), texts = scene.rng, variables(7), []
    small, medium, large, sibling = rng.choice(HUMANS if human else ANIMALS).split()
    a, b = rng.sample(["hungry", "tired", "wet", "sick", "thirsty", "frightened"], 2)
    who, did, do = rng.choice([("that", "slept", "sleep"), *[("who", "danced", "dance")] * human])
    nouns = {f"{small}#": narrow & middle, f"{medium}#": middle, f"{large}#": -1}  # "#" is for "s".
    slots = [{"": -1, f"{a} ": x, f"{a} or {b} ": x | y}, nouns]
    slots += [{"": -1, f" {who} {did}": z, f" {who} did not {do}": ~z}]
    if scene.coin(0.3):  # Nouns joined by "or" stay bare, as a modifier's reach would be unclear.
        slots = [nouns | {f"{medium}# or {sibling}#": middle | other}]
    picks, i = [rng.sample(list(slot.items()), 2) for slot in slots], rng.randrange(len(slots))
    chosen = [[pick[vary and k == i and turn] for k, pick in enumerate(picks)] for turn in (0, 1)]
    for word, parts in zip(words, chosen, strict=True):
        text = "".join(t for t, _ in parts).replace("#", "s" * (word not in SINGULAR))
        word = f"{word[:-1]}{NUMBERS.split()[int(word[-1])]}" if word in NUMERIC else word
        texts.append(f"{word} {text}".replace("persons", "people").replace("a anim", "an anim"))
    return texts, together(*(reduce(and_, (w for _, w in parts), wide) for parts in chosen))


def monotonicity(scene: Scene) -> Draft:
    """The subject is quantified, or the object, or both; then the object keeps its quantifier."""
    rng, family, readings = scene.rng, scene.rng.choice(FAMILIES), []
    changes = rng.sample(["word", "sign", "subject", "object"], rng.choice([1, 2, 2]))
    words = rng.sample(family, 2) if "word" in changes else [rng.choice(family)] * 2
    signs = [true := scene.coin(0.85), true != ("sign" in changes)]
    kept = [rng.choice([w for w in family if w != "some"]) * (scene.noun == "countries")] * 2
    outer, inner = (["", ""], words) if scene.noun == "people" else (words, kept)
    subjects, agents = phrases(scene, bool(inner[0]) or scene.coin(), outer, "subject" in changes)
    objects, patients = phrases(scene, False, inner, "object" in changes)
    for loose in (False, True):
        deeds = outcomes(inner[0], inner[1], patients, together(1, 1), loose)
        deeds = frozenset((a == signs[0], b == signs[1]) for a, b in deeds)
        truths = outcomes(outer[0], outer[1], agents, deeds, loose)
        readings.append(frozenset((a, b != scene.denied) for a, b in truths))
    verb = rng.choice(["watch", "follow", "touch"] if inner[0] else ["jump", "wait", "yawn"])
    texts, unclear = [], "not every" in inner
    for who, true, what, a, b in zip(subjects, signs, objects, outer, inner, strict=True):
        unclear |= not true and (a in ("every", "all", "each") or b not in ("", "a", "every"))
        deed = f"{verb}ed" if true else f"did not {verb}"
        texts.append(f"{who if a else scene.subjects[0]} {deed}" + f" {what}" * bool(b))
    second = rng.choice(["it is not true that ", "it is false that "]) * scene.denied + texts[1]
    return texts[:1], second, None if unclear or texts[0] == texts[1] else verdict(*readings)


def template_pairs(count: int, seed: int) -> list[tuple[str, str, str, str]]:
    """Rows of first text, second text, label and kind. The kinds and the labels take turns."""
    kinds = [negation, connective, counting, comparative, conditional, quantifier, monotonicity]
    rng, rows = Random(seed), []
    for i in range(count):
        scene, kind, wanted, label = Scene(rng), kinds[i % 7], [*LABELS.values()][i % 3], None
        while label != wanted:
            facts, second, label = kind(scene)
        rows.append((scene.story(facts), scene.written([second]), wanted, kind.__name__))
    return rows


if __name__ == "__main__":
    if len(sys.argv) != 3 or not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit("usage: python fitting/entail_templates.py COUNT SEED")
    for row in [("first", "second", "label", "kind"), *template_pairs(*map(int, sys.argv[1:]))]:
        print(*row, sep="\t")
