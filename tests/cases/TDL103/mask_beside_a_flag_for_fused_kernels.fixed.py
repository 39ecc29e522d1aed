import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Attention(nn.Module):
    def __init__(self, flash):
        super().__init__()
        self.flash = flash

    def forward(self, x):
        if self.flash:
            return nn.functional.scaled_dot_product_attention(x, x, x, is_causal=True)
        mask = torch.ones(4, 4, device=x.device).tril() == 0
        return (x @ x.mT).masked_fill(mask, -1e9).softmax(-1) @ x  # expect: TDL103  # fails: device


print(Attention(False)(torch.ones(1, 4, 4, device=device)))
