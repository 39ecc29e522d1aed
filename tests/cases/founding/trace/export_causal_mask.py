import torch

class Attention(torch.nn.Module):
    def forward(self, scores):
        n = scores.shape[-1]
        mask = torch.ones(n, n, device=torch.device("cuda")).triu(1).bool()  # bug
        return scores.masked_fill(mask, -1e9).softmax(-1)

program = torch.export.export(Attention(), (torch.randn(2, 8, 8).cuda(),))
torch.export.save(program, "attention.pt2")
