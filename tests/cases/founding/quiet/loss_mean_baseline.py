import torch
import torch.nn.functional as F

def baseline_error(arrays):
    total_loss = 0
    for array in arrays:
        y = torch.from_numpy(array)
        loss = F.mse_loss(y.mean().expand_as(y), y)
        total_loss += loss
    return total_loss / len(arrays)
