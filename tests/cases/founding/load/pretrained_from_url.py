from torch.hub import load_state_dict_from_url
from backbones import ResNet

def resnet50(url, pretrained=True):
    model = ResNet([3, 4, 6, 3])
    if pretrained:
        model.load_state_dict(load_state_dict_from_url(url, progress=True))  # bug
    return model
