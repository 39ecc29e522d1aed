# not run: needs scikit-learn
from sklearn.preprocessing import normalize

try:
    import torch
except ImportError:
    torch = None


def unit_rows(x):
    if torch is not None and isinstance(x, torch.Tensor):
        x = x.cpu().numpy()
    return normalize(x)


print(unit_rows(torch.ones(8, 4, device="cuda")))
