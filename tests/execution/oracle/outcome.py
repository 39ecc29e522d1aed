"""What became of a program."""

import re
from enum import Enum
from typing import NamedTuple

DEVICE_ERROR = re.compile(
    r"same device|two devices|on device|can't convert cuda|deserialize object on|invalid device"
    r"|should be the same|device type|CPU (int64 )?tensor|(be|always be) on (the )?cpu|CPU scalars"
    r"|re-initialize CUDA|cannot pin|torch\.ByteTensor|not compiled with CUDA|No CUDA GPUs"
    r"|'CUDA' backend|not linked with support for cuda|expected device|generator device"
    r"|got TensorOptions\(dtype=[\w ]+, device=cuda|Expected tensor to have \S+ Device",
    re.IGNORECASE,
)
BEYOND_THE_ORACLE = re.compile(
    r"DispatchStub|from the '\w+' backend|not compiled with CUDA|ATen_cuda|dummy base class"
    r"|has no attribute '_cuda|_get_device_properties|torch\.cuda\.\w+ not available|Storage device not recognized"
)


class Verdict(str, Enum):
    RAN = "ran"
    DEVICE_ERROR = "device error"
    ASSERTION = "assertion"  # the program's own
    UNSUPPORTED = "unsupported"  # no evidence either way
    OTHER_ERROR = "other error"
    DIED = "died"  # of a signal, or out of time


class Outcome(NamedTuple):
    verdict: Verdict
    output: str = ""
    error: str = ""
    file: str = ""  # the name of the innermost of the program's own files in the traceback
    line: int = 0


def classify(error, *, pretend):
    """Goes by the wording of torch's messages, so callers check the line too."""
    if pretend and BEYOND_THE_ORACLE.search(str(error)):
        return Verdict.UNSUPPORTED
    return Verdict.DEVICE_ERROR if DEVICE_ERROR.search(str(error)) else Verdict.OTHER_ERROR
