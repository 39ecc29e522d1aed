import os
import torch

def model_fn(model_dir):
    module = torch.jit.load(os.path.join(model_dir, "model.pt"))  # bug
    return module.eval()
