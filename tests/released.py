"""The public interface as plain data, so that a release's can be stored and compared.

python tests/released.py > tests/fixtures/release-N/interface.json
"""

import dataclasses
import inspect
import json
from importlib import import_module

import typer

NAMES = {
    "induce.problem": ["Problem"],
    "induce.cli": ["main"],
    "entail.cli": ["main"],
    "models.hdp": ["model", "guide", "prior", "draw"],
    "models.gibbs": ["BlockedGibbs"],
    "models.dirichlet": ["LogDirichlet"],
}
WHOLE_MODULES = ["models.sticks", "models.structure"]
TABLES = {
    "induce.heads": ["SCHEMES"],
    "induce.output": ["FORMATS"],
    "induce.preferences": ["CATEGORIES", "PHRASES", "HOSTS", "ACROSS_PUNCTUATION"],
    "entail.measures": ["MEASURES"],
    "entail.composition": ["MODELS"],
}


def parameters(function):
    """Each is `name`, `*name` if keyword-only, and ends in `=` if it has a default."""
    return [
        "*" * (own.kind == own.KEYWORD_ONLY) + own.name + "=" * (own.default is not own.empty)
        for own in inspect.signature(function).parameters.values()
    ]


def public_objects():
    names = dict(NAMES)
    for package in ("induce", "entail"):
        names[package] = import_module(package).__all__
    for name in WHOLE_MODULES:
        own = vars(import_module(name)).items()
        names[name] = [k for k, v in own if getattr(v, "__module__", "") == name and k[0] != "_"]
    return {f"{m}:{n}": getattr(import_module(m), n) for m, own in names.items() for n in own}


def calls():
    """The parameters of every public function, class and method; None for another member."""
    found = {}
    for name, value in public_objects().items():
        found[name] = None if name.endswith("InputError") else parameters(value)
        if inspect.isclass(value):
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            for member in {*vars(value), *(field.name for field in fields)}:
                own = getattr(value, member, None)
                if not member.startswith("_") and member != "tree_flatten":
                    found[f"{name}.{member}"] = parameters(own) if callable(own) else None
    return found


def flags():
    found = {}
    for package in ("induce", "entail"):
        top = typer.main.get_command(import_module(f"{package}.cli").app)
        for name, command in {"": top, **top.commands}.items():
            options = (flag for own in command.params for flag in own.opts + own.secondary_opts)
            found[f"{package} {name}".strip()] = sorted(f for f in options if f.startswith("-"))
    return found


def tables():
    return {
        f"{module}:{name}": sorted(getattr(import_module(module), name))
        for module, names in TABLES.items()
        for name in names
    }


def keys(value, prefix=""):
    """The dotted path of every key in some JSON."""
    if isinstance(value, list):
        return {path for item in value for path in keys(item, prefix)}
    if not isinstance(value, dict):
        return set()
    below = (keys(item, f"{prefix}{key}.") for key, item in value.items())
    return {prefix + key for key in value}.union(*below)


if __name__ == "__main__":
    interface = {"calls": calls(), "flags": flags(), "tables": tables()}
    rows = (
        f'"{kind}": {{\n'
        + ",\n".join(f"{json.dumps(k)}: {json.dumps(own[k])}" for k in sorted(own))
        for kind, own in interface.items()
    )
    print("{" + "\n},\n".join(rows) + "\n}}")
