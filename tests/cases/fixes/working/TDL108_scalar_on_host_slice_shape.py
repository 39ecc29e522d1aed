# gpus: 1, 2
import torch
from torch import nn


class Basis(nn.Module):
    def forward(self, t, lead=slice(None)):
        assert t.is_cuda or torch.cuda.is_available()
        batch = t.shape[lead]
        freqs = torch.arange(3.0).cuda()
        return (torch.abs(t) * freqs).view(*batch, 3)


if __name__ == "__main__":
    print([model(torch.tensor(0.5)).device for model in [Basis()]])
