import torch
from torch.export import export, save

class Normalize(torch.nn.Module):
    def forward(self, image):
        mean = torch.tensor([0.485, 0.456, 0.406]).cuda()  # bug
        return image - mean.view(1, 3, 1, 1)

example = (torch.rand(1, 3, 224, 224).cuda(),)
save(export(Normalize(), args=example), "normalize.pt2")
