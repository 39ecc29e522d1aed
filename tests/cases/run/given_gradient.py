import torch

x = torch.ones(3, device="cuda", requires_grad=True)
ones = torch.ones(3)  # born: TDL102
torch.autograd.grad(x * x, x, grad_outputs=ones)  # run: TDL102
x.sum().backward(torch.tensor(1.0))
