"""The project's code as instructions: lowered once, bound to scopes, and read by all that follows."""

# ruff: noqa: F403

from torchdevlint.ir.binding import Binding as Binding
from torchdevlint.ir.binding import Scope as Scope
from torchdevlint.ir.binding import assigned_to as assigned_to
from torchdevlint.ir.dataflow import *
from torchdevlint.ir.dominance import *
from torchdevlint.ir.files import File as File
from torchdevlint.ir.files import remembered as remembered
from torchdevlint.ir.instructions import *
from torchdevlint.ir.patterns import *
from torchdevlint.ir.reading import expression as expression
from torchdevlint.ir.reading import read as read
from torchdevlint.ir.usage import *
