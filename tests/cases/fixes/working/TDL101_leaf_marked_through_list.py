# gpus: 0
import torch

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def main():
    device = torch.device(DEVICE)
    weight = torch.ones(3, device=device)
    x = torch.zeros(3)
    leaves = [x]
    for leaf in leaves:
        leaf.requires_grad_()
    x.to(device)
    optimizer = torch.optim.SGD([x], lr=0.1)
    (x * weight).sum().backward()
    optimizer.step()
    print(x.tolist())


main()
