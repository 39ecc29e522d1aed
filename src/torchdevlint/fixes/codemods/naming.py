"""Write one of torch's names the way that a file imports it, adding an import where it has none."""

from torchdevlint import ir
from torchdevlint.domain.sites import Site
from torchdevlint.findings import Edit

IMPORT_TORCH = "import torch"


def qualify(site: Site, name: str) -> tuple[str, list[Edit]] | None:
    """The spelling of `name` in the place of this code, and any edit that it needs."""
    imports = [(statement, each) for statement in site.file.all(ir.Import) for each in statement.names]
    top_level = [
        each for each in site.file.all(ir.Import) if each.parent is site.file.body and site.at(each).opens_line
    ]
    earlier, rebound = [each for each in top_level if each.done < site.node.order], _rebound(site.file)
    # An import in a function or under a condition has surely run only if this very code relies on it.
    used = {each.name for each in site.node.descendants if type(each) is ir.Name and ir.attribute_on(each)}
    aliases = {
        each.meaning: each.name
        for statement, each in imports
        if each.name not in rebound and (each.name in used or statement in earlier)
    }
    parts = name.split(".")
    for length in range(len(parts), 0, -1):
        if alias := aliases.get(".".join(parts[:length])):
            return ".".join([alias, *parts[length:]]), []
    if "torch" in rebound or any(each.name == "torch" and statement not in top_level for statement, each in imports):
        return None
    of_torch = [each for each, one in imports if each.done < site.node.order and one.meaning.split(".")[0] == "torch"]
    # Without a sure import to go by, the file may be meant to load without torch.
    sure = [each for each in of_torch or earlier if each in earlier]
    edit = sure and (_import_before(sure[0]) if of_torch else _import_after(sure[-1]))
    return (name, [edit]) if edit else None


def _import_before(statement: ir.Import) -> Edit:
    """No sooner than the file imports torch already: environment variables are often set just before."""
    file, start = statement.file, statement.span[0]
    return Edit(start, start, IMPORT_TORCH + (line_end(file, file.line_of(start)) or file.line_end))


def _import_after(statement: ir.Import) -> Edit | None:
    file, end = statement.file, statement.span[1]
    following = file.offset_of(file.line_of(end) + 1)
    ends_line = not file.text[end:following].partition("#")[0].strip()
    return Edit(following, following, IMPORT_TORCH + line_end(file, file.line_of(end))) if ends_line else None


def line_end(file: ir.File, line: int) -> str:
    return file.text[file.offset_of(line) + len(file.line_text(line)) : file.offset_of(line + 1)]


@ir.remembered
def _rebound(file: ir.File) -> set[str]:
    """The names that may mean something other than their import, somewhere in the file."""
    meanings = {"torch": "torch"}
    imported = (each for statement in file.all(ir.Import) for each in statement.names)
    twice = {each.name for each in imported if meanings.setdefault(each.name, each.meaning) != each.meaning}
    return twice | {target.name for target in file.bindings}
