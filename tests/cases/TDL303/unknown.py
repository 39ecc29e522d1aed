import torch

from elsewhere import make_model

torch.jit.trace(make_model(), torch.ones(4)).save("model.pt")
