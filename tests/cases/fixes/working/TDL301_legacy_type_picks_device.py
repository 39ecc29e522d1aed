# gpus: 1
import torch
from torch import nn


def restore(path):
    state = torch.load(path)
    model = nn.Linear(2, 2)
    model.load_state_dict(state)
    if isinstance(state["weight"], torch.cuda.FloatTensor):
        model.cuda()
    return model


torch.manual_seed(0)
torch.save(nn.Linear(2, 2).cuda().state_dict(), "run.pt")
print(restore("run.pt")(torch.ones(1, 2).cuda()).tolist())
