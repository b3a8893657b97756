"""Describes each method of the core's catalog as an estimator: its class name, its parameters and its docstring."""

import json
import re
import textwrap
from dataclasses import dataclass, replace
from typing import Any, Literal

from . import _native

Learns = Literal["lattice", "prototypes", "embedding"]

#: The classes whose names do not follow from the catalog by the rule in `class_name`.
CLASS_NAMES = {"gng": "GrowingNeuralGas", "gng-u": "GrowingNeuralGasU", "own-rule": "OwnRule"}
#: A lattice has all keys of the analysis. Any other method has only these.
COMMON_ANALYSIS_KEYS = ["groups"]
DOCSTRING_WIDTH = 100


@dataclass(frozen=True)
class Parameter:
    name: str
    #: The key of the preset, or None for a parameter that only Python has.
    key: str | None
    annotation: str
    default: object
    help: str


@dataclass(frozen=True)
class Method:
    id: str
    class_name: str
    learns: Learns
    parameters: tuple[Parameter, ...]
    docstring: str


RANDOM_STATE = Parameter(
    "random_state",
    None,
    "int | RandomState | None",
    1,
    "The seed. The same seed gives the same result on every computer. With None, each fit draws a new seed.",
)
VERBOSE = Parameter("verbose", None, "bool", False, "Whether `fit` shows its progress.")
QUANTIZER_PARAMS = Parameter(
    "quantizer_params", None, "dict[str, Any] | None", None, 'The parameters of the quantizer, such as `{"steps": 50}`.'
)


def parameter_of(entry: dict[str, Any]) -> Parameter:
    key, kind, default = entry["key"], entry["kind"]["type"], entry["default"]
    choices = [choice["id"] for choice in entry["kind"].get("choices", [])]
    is_switch = set(choices) == {"yes", "no"}
    if is_switch:
        annotation, default = "bool", default == "yes"
    elif choices:
        annotation = f"Literal[{', '.join(map(json.dumps, choices))}]"
    else:
        annotation = {"whole": "int", "real": "float"}.get(kind, "str")
    explanation = entry["help"] if choices else f"{entry['help']} Use {entry['allowed']}."
    if entry["auto_rule"]:
        annotation, default = f"{annotation} | None", None
        explanation += f" The default is {entry['auto_rule']}."
    elif kind == "whole":
        default = int(default)
    # scikit-learn would take a parameter with the name `score` for a method.
    name = f"{key}_formula" if kind == "formula" else key
    return Parameter(name, key, annotation, default, explanation)


def class_name(entry: dict[str, Any]) -> str:
    """Return the method's acronym if that is its id, as in SOM, and otherwise its name, as in NeuralGas."""
    name, _, acronym = entry["name"].removesuffix(")").partition(" (")
    if acronym.lower() == entry["id"]:
        name = acronym.upper()
    words = (word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", name))
    return CLASS_NAMES.get(entry["id"], "".join(words))


def docstring_of(entry: dict[str, Any], parameters: list[Parameter]) -> str:
    lines = [f"{entry['name']}.", "", *textwrap.wrap(entry["summary"], DOCSTRING_WIDTH), "", "Parameters", "----------"]
    for it in parameters:
        annotation = re.sub(r"Literal\[(.*)\]", r"{\1}", it.annotation)
        lines += textwrap.wrap(f"{it.name} : {annotation}, default={it.default!r}", DOCSTRING_WIDTH)
        lines += textwrap.wrap(it.help, DOCSTRING_WIDTH, initial_indent="    ", subsequent_indent="    ")
    return "\n".join(lines)


def read_methods() -> list[Method]:
    catalog = json.loads(_native.catalog_json())
    analysis = [parameter_of(it) for it in catalog["general"] if it["section"] == "analysis"]
    table = next(it for it in catalog["data"] if it["id"] == "table")
    scale = parameter_of(next(it for it in table["parameters"] if it["key"] == "scale"))
    methods = []
    for entry in catalog["algorithms"]:
        parameters = [parameter_of(it) for it in entry["parameters"]]
        if any(it.key == "quantizer" for it in parameters):
            parameters.append(QUANTIZER_PARAMS)
        parameters += [it for it in analysis if entry["learns"] == "lattice" or it.key in COMMON_ANALYSIS_KEYS]
        # As in scikit-learn, and unlike in the page, the columns are scaled only if the user asks for that.
        parameters += [replace(scale, default="none"), RANDOM_STATE, VERBOSE]
        docstring = docstring_of(entry, parameters)
        methods.append(Method(entry["id"], class_name(entry), entry["learns"], tuple(parameters), docstring))
    return methods


METHODS = read_methods()
