# gpus: 0, 1
import torch
from lib import Scale

for x, options in [(torch.ones(3), {"gain": 2}), (None, {})]:
    try:
        print(Scale()(x, options).tolist())
    except KeyError as error:
        print("missing option", error)
