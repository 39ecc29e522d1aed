"""Turns definitions and their usage into a program of one file or two."""

import re
from symtable import symtable
from typing import NamedTuple

from ..definitions import indented
from ..programs import FLAGS, Generated

# A file gets only the lines that it needs, since a mere mention of CUDA changes what we presume of it.
PREAMBLE = {
    r"copy\.": "import copy",
    r"io\.": "import io",
    r"os\.": "import os",
    r"sys\.|" + "|".join(FLAGS): "import sys",
    r"SimpleNamespace": "from types import SimpleNamespace",
    r"np\.": "import numpy as np",
    r"": "import torch",
    r"dist\.": "import torch.distributed as dist",
    r"nn\.": "from torch import nn",
    r"AveragedModel": "from torch.optim.swa_utils import AveragedModel",
    r"device\b(?!=)": 'device = torch.device("cuda" if torch.cuda.is_available() else "cpu")',
    **{rf"{flag}\b": f'{flag} = "{flag}" in sys.argv' for flag in FLAGS},
    r"nn\.|torch\.rand": "torch.manual_seed(0)",
}


class Sketch(NamedTuple):
    definitions: list[str]  # may go to a file of their own, so the usage must not rebind their names
    usage: list[str]
    can_nest: bool = True  # the definitions still work inside a function
    may_raise: tuple[str, ...] = ()  # the errors, other than device errors, that are the fault on trial


def function(signature, body):
    return [f"def {signature}:", *indented(body)]


def module_class(name, setup, *methods, parameters="", base="nn.Module"):
    lines = function(f"__init__(self{parameters})", ["super().__init__()", *setup])
    return [f"class {name}({base}):", *indented(lines + [line for method in methods for line in method])]


def shown(tensor):
    return f"print({tensor}.tolist(), {tensor}.dtype, {tensor}.device)"


def some(random, options, most):
    """Up to `most` of the options, in any order."""
    return random.sample(options, random.randint(0, min(most, len(options))))


def file_text(lines, imports=()):
    body = "\n".join(lines)
    preamble = [line for sign, line in PREAMBLE.items() if re.search(rf"(?<![.\w])(?:{sign})", body)]
    return "\n".join([*imports, *preamble, body, ""])


def entry_point(random, lines):
    guard = 'if __name__ == "__main__":'
    return random.choice([lines, lines, [guard, *indented(lines)], [*function("main()", lines), guard, "    main()"]])


def imported_names(sketch):
    symbols = symtable("\n".join(sketch.definitions), "library", "exec").get_symbols()
    used = set(re.findall(r"(?<![.\w])\w+", "\n".join(sketch.usage)))
    return sorted(symbol.get_name() for symbol in symbols if symbol.is_assigned() and symbol.get_name() in used)


def lay_out(random, sketch):
    form, names, library = random.random(), imported_names(sketch), ""
    if names and form < 0.45:
        library = file_text(sketch.definitions)
        text = file_text(entry_point(random, sketch.usage), [f"from library import {', '.join(names)}"])
    elif sketch.can_nest and form > 0.8:
        text = file_text([*function("main()", sketch.definitions + sketch.usage), "main()"])
    else:
        text = file_text(sketch.definitions + entry_point(random, sketch.usage))
    flags = tuple(flag for flag in FLAGS if f'"{flag}"' in text + library)
    return Generated(text, flags, is_portable=True, library=library, is_hazard=True, may_raise=sketch.may_raise)
