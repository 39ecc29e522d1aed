import torch

class Pad(torch.nn.Module):
    def forward(self, x):
        return torch.cat([x, x.new_zeros(x.size(0), 1)], 1)

example = torch.rand(2, 4).cuda()
torch.jit.trace(Pad().cuda(), example).save("pad.pt")
