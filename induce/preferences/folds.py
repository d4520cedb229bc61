"""The languages behind the shipped weights, in folds that keep close relatives together.

The first five of each fold are `--lang` names, and only they shaped the grammar's preferences.
"""

FOLDS = tuple(
    tuple(names.split())
    for names in (
        """arabic hebrew coptic japanese telugu
        akkadian amharic ancient-hebrew bororo chukchi egyptian guajajara hausa khoekhoe""",
        """turkish uyghur thai czech slovenian
        abkhaz georgian highland-puebla-nahuatl javanese kyrgyz lithuanian pomak upper-sorbian
        xibe""",
        """danish swedish-ud basque-ud classical-chinese scottish-gaelic
        ancient-greek armenian breton classical-armenian greek manx northwest-gbaya yoruba""",
        """dutch english-ud portuguese north-sami urdu
        afrikaans bhojpuri erzya estonian french german haitian-creole hindi latin marathi naija
        romanian sanskrit sindhi""",
    )
)


def fold_of(language: str) -> int | None:
    """The fold that has this language. NLTK's treebanks are of languages that the fit saw in UD."""
    names = {language, f"{language}-ud"}
    return next((number for number, fold in enumerate(FOLDS) if names & set(fold)), None)
