import torch
import parts
for layer in vars(parts).values():
    if isinstance(layer, torch.nn.Module) and torch.cuda.is_available():
        layer.cuda()
