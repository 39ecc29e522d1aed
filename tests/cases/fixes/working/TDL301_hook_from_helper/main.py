# gpus: 0, 1
import torch
from torch import nn

from compat import accept_old_checkpoints

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def serve(path):
    model = nn.Linear(2, 2).to(device)
    accept_old_checkpoints(model)
    model.load_state_dict(torch.load(path))
    print(model.weight.tolist())


torch.save(nn.Linear(2, 2).to(device).state_dict(), "net.pt")
serve("net.pt")
