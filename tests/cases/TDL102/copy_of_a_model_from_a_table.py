import copy
import os

import torch
from torch import nn

SIZES = {"narrow": lambda: nn.Linear(4, 2), "wide": lambda: nn.Linear(4, 8)}
student = SIZES[os.environ.get("SIZE", "narrow")]()
teacher = copy.deepcopy(student)
student.to("cuda" if torch.cuda.is_available() else "cpu")
for kept, trained in zip(teacher.parameters(), student.parameters()):
    kept.data.add_(trained.data)  # expect: TDL102  # fails: device
