"""A class or a function that a setting picks by name is the one that the setting's default names, or another."""

from collections.abc import Hashable

from torchdevlint.analysis.core.context import Context
from torchdevlint.analysis.core.definitions import ProjectModule
from torchdevlint.analysis.interpreter import imports
from torchdevlint.domain.conditions import atom
from torchdevlint.domain.values import NONE, Const, Either, External, Opaque, Slot, Value
from torchdevlint.linker import defaults, yaml_files
from torchdevlint.semantics import layers


def in_yaml(context: Context, setting: Value | None) -> yaml_files.Entry | None:
    """A library's code is summarised once for all projects, and so reads none."""
    file = context.checked.file
    if type(setting) is not Opaque or context.checked.project.modules.installed_in(file.path):
        return None
    return context.checked.project.remembered(yaml_files.entry, setting.keys_to(""), file)


def likeliest(context: Context, setting: Value | None) -> str | None:
    """The text that an unknown setting has unless the user says otherwise."""
    if (found := in_yaml(context, setting)) and found.scalar:
        return found.scalar
    name = setting.name if type(setting) is Opaque else ""
    return context.checked.project.remembered(defaults.of_setting, name, context.checked.file) if name else None


def looked_up(context: Context, module: ProjectModule | External, key: Value | None) -> Value:
    """`getattr(module, key)` and `module.__dict__[key]`."""
    if type(key) is not Const and type(module) is External and module.name == "torch.optim":
        return External(layers.ANY_OPTIMIZER)
    name = key.value if type(key) is Const else likeliest(context, key)
    if not isinstance(name, str) or not name.isidentifier():
        return unknown_maker()
    found = (
        imports.member(context, module, name)
        if isinstance(module, ProjectModule)
        else imports.external(module.name, name)
    )
    if type(key) is Const:
        return found or Opaque(name)
    return one_of(context, key, name, found) if found else unknown_maker()


def imported(context: Context, setting: Value | None, dotted: str | None) -> Value:
    """What a setting such as `models.vit.ViT` names."""
    module, _, name = (dotted or "").rpartition(".")
    if not all(part.isidentifier() for part in (*module.split("."), name)):
        return unknown_maker()
    owner = imports.find(context, module, 0, context.checked.file.path)
    found = looked_up(context, owner, Const(name)) if isinstance(owner, ProjectModule | External) else owner
    return unknown_maker() if type(found) is Opaque else one_of(context, setting, dotted, found)


def one_of(context: Context, setting: Value | None, name: Hashable, named: Value) -> Value:
    """The condition is that of the code's own `setting == name`, so that the two agree."""
    context.services.guesses.add(guess := atom(setting, ("==", name)))
    return Either(guess, named, unknown_maker())


def unknown_maker() -> Opaque:
    return Opaque(cells={Slot.MAKER: NONE})
