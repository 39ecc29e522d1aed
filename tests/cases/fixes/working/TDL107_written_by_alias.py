# gpus: 0
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
x = torch.ones(3, device=device)
view = x.numpy()
torch.nn.init.zeros_(x)
assert view.sum() == 0
