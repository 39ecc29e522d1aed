# gpus: 0, 1
import torch

from net import Shift


def to_host(module, inputs, output):
    return output.cpu()


torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Shift().to(device)
next(model.children()).register_forward_hook(to_host)
print(model(torch.ones(2, 4, device=device)).tolist())
