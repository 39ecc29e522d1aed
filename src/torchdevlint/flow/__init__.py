"""What a file's syntax alone guarantees: which assignments reach a name, and what always runs together.

The analysis follows some callers along some paths, and presumes where it must. What is said here holds for every
caller and every path.
"""

from torchdevlint.flow.names import Flow, flow_of, once_per_file
from torchdevlint.flow.tree import Binding

__all__ = ["Binding", "Flow", "flow_of", "once_per_file"]
