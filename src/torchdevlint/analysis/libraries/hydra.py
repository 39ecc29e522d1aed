"""Hydra builds the class that a `_target_` of the project's YAML names, or another if that is overridden."""

from torchdevlint.analysis.core import escapes
from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.models import FUNCTIONS
from torchdevlint.analysis.interpreter import registries
from torchdevlint.analysis.libraries import built_models
from torchdevlint.domain.values import Argument, Call, Const, Either, Opaque, Partial, Value
from torchdevlint.linker.yaml_files import Entry

_TARGET, _PARTIAL, _RECURSIVE = "_target_", "_partial_", "_recursive_"
_OPTIONS = ("config", _TARGET, _PARTIAL, _RECURSIVE, "_convert_", "_args_")


@FUNCTIONS.models("hydra.utils.instantiate", "hydra.utils.call")
def _instantiate(context: Context, call: Call) -> Value:
    config = call.value(0, "config")
    entry = registries.in_yaml(context, config)
    if type(config) is Opaque and entry and (made := _built(context, config, entry, call)):
        return made
    escapes.escape_arguments(context, call)
    built_models.note_built(context, model := Opaque(), call)
    return model


def _built(context: Context, config: Opaque, entry: Entry, call: Call) -> Value | None:
    """The file's other values are passed as unknown settings, since they are there to be changed."""
    maker = registries.imported(context, config, entry.scalar_of(_TARGET))
    if type(maker) is not Either:
        return None

    def option(name: str) -> str:
        given = call.value(None, name)
        return (str(given.value) if type(given) is Const else entry.scalar_of(name)).lower()

    given = call.with_positional(call.positional[1:])
    given.keywords = {name: each for name, each in call.keywords.items() if name not in _OPTIONS}
    given.more_positional |= "_args_" in entry.members
    for name, member in entry.members.items():
        if name not in _OPTIONS and name not in given.keywords:
            value = config.cells.get(name) or config.cells.get((name,)) or Opaque(name, keys=config.keys_to(name))
            if type(value) is Opaque and option(_RECURSIVE) != "false":
                value = _built(context, value, member, Call(call.site, [])) or value
            given.keywords[name] = Argument(value, call.site)
    return Partial(maker, given) if option(_PARTIAL) == "true" else context.invoke(maker, given)


@FUNCTIONS.models("hydra.utils.get_class", "hydra.utils.get_method", "hydra.utils.get_object", "pydoc.locate")
def _locate(context: Context, call: Call) -> Value:
    return registries.imported(context, call.value(0), registries.likeliest(context, call.value(0)))
