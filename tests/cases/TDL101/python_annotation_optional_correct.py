import pickle
from typing import Optional

import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def finish(scores, extra: Optional[nn.Module] = None):
    if extra is None:
        return scores
    extra.to(device)
    return scores + extra(scores)


message = pickle.dumps(nn.Linear(4, 4))
print(finish(torch.ones(8, 4, device=device), pickle.loads(message)))
