import torch

class Unrolled(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.cell = torch.nn.GRUCell(8, 16)

    def forward(self, xs):
        h = xs.new_zeros(xs.size(1), 16)
        outputs = []
        for x in xs:
            h = self.cell(x, h)
            outputs.append(h)
        return torch.stack(outputs)
