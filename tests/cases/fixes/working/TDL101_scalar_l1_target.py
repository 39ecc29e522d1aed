# gpus: 0, 1
import torch
import torch.nn.functional as F

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def main():
    device = torch.device(DEVICE)
    used = torch.ones(3, device=device).mean()
    target = torch.tensor(0.5)
    target.to(device)
    print(F.l1_loss(used, target).item(), target)


main()
