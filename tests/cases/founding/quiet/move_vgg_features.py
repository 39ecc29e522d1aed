import torch
from torchvision.models import vgg19

def content(image, device):
    features = vgg19().features[:21]
    features.to(device)
    with torch.no_grad():
        return features(image.to(device))
