"""The features cited of WALS (Dryer and Haspelmath 2013) and Grambank (Skirgård et al. 2023)."""

_WALS = {
    "24A": "locus of marking in possessive noun phrases",
    "81A": "order of subject, object and verb",
    "82A": "order of subject and verb",
    "83A": "order of object and verb",
    "84A": "order of object, oblique and verb",
    "85A": "order of adposition and noun phrase",
    "86A": "order of genitive and noun",
    "87A": "order of adjective and noun",
    "88A": "order of demonstrative and noun",
    "89A": "order of numeral and noun",
    "90A": "order of relative clause and noun",
    "91A": "order of degree word and adjective",
    "92A": "position of polar question particles",
    "93A": "position of interrogative phrases",
    "94A": "order of adverbial subordinator and clause",
    "98A": "alignment of case marking of full noun phrases",
    "99A": "alignment of case marking of pronouns",
    "102A": "verbal person marking",
    "112A": "negative morphemes",
    "116A": "polar questions",
    "122A": "relativization on subjects",
    "143A": "order of negative morpheme and verb",
}
_GRAMBANK = {
    "GB170": "agreement of adjectives in gender",
    "GB171": "agreement of demonstratives in gender",
    "GB172": "agreement of articles in gender",
    "GB184": "agreement of adjectives in number",
    "GB185": "agreement of demonstratives in number",
    "GB186": "agreement of articles in number",
    "GB408": "accusative alignment of flagging",
    "GB409": "ergative alignment of flagging",
}


def cited(feature: str) -> dict[str, str]:
    if feature in _WALS:
        url = f"https://wals.info/feature/{feature}"
        return {"id": f"WALS {feature}", "name": _WALS[feature], "url": url}
    url = f"https://grambank.clld.org/parameters/{feature}"
    return {"id": f"Grambank {feature}", "name": _GRAMBANK[feature], "url": url}
