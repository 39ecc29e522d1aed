import torch


def shifted(points):
    corner = torch.zeros(3, device=points.device)
    return points.float() + corner + torch.ones(3)
