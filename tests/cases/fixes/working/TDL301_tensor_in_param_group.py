# gpus: 0, 1
import torch
from torch import nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def build():
    model = nn.Linear(2, 2, bias=False).to(device)
    group = {"params": model.parameters(), "mask": torch.eye(2, device=device)}
    return model, torch.optim.SGD([group], lr=0.1)


def resume(path):
    model, optimizer = build()
    optimizer.load_state_dict(torch.load(path))
    model(torch.ones(1, 2, device=device)).sum().backward()
    for group in optimizer.param_groups:
        for p in group["params"]:
            p.grad.mul_(group["mask"])
    optimizer.step()
    print(model.weight.tolist())


torch.save(build()[1].state_dict(), "optimizer.pt")
resume("optimizer.pt")
