
import torch
import torch.nn.functional as F
def soft(out, y):
    return F.cross_entropy(out, torch.eye(2)[y].to(out.device))
TERMS = {"ce": F.cross_entropy, "soft": soft}
