import torch


class Peak(torch.autograd.Function):
    @staticmethod
    def forward(ctx, values):
        return torch.tensor(values.detach().cpu().numpy().max())  # expect: TDL107 (warning)


print(Peak.apply(torch.ones(3)))
