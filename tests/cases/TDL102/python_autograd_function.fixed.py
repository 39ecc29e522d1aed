import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


class ScaleWithoutGradient(torch.autograd.Function):
    @staticmethod
    def forward(ctx, x, scale):
        return x * scale  # fails: device

    @staticmethod
    def backward(ctx, gradient):
        return gradient, None


x = torch.ones(8, 4, device=device, requires_grad=True)
scale = torch.rand(4, device=device)
ScaleWithoutGradient.apply(x, scale).sum().backward()  # expect: TDL102
