# gpus: 0, 1
from torch import cuda

from backend import *

print(cuda.memory_cached())
