# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def resume(state, like):
    model = nn.Linear(2, 1, bias=False)
    optimizer = torch.optim.SGD(model.parameters(), lr=0.1)
    model.load_state_dict(state)
    model.to(like)
    model(like).sum().backward()
    optimizer.step()
    return model.weight.tolist()


batch = torch.ones(1, 2, dtype=torch.float64, device=device)
print(resume({"weight": torch.tensor([[0.1, 0.7]], dtype=torch.float64)}, batch))
