import pickle
from typing import Optional

import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def finish(scores, extra: Optional[torch.Tensor] = None):
    if extra is None:
        return scores
    extra = extra.to(device)  # expect: TDL101
    return scores + extra  # fails: device


message = pickle.dumps(torch.ones(4))
print(finish(torch.ones(8, 4, device=device), pickle.loads(message)))
