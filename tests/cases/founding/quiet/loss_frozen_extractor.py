import torch
from torchvision.models import resnet18
backbone = resnet18().eval()
for p in backbone.parameters():
    p.requires_grad = False
features = []
for images in torch.randn(64, 3, 64, 64).split(8):
    features.append(backbone(images))
print(torch.cat(features).shape)
