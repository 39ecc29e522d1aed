from torch.hub import load_state_dict_from_url
from torchvision.models import resnet50
URL = "https://example.com/our_run/epoch_90.pth"

def backbone(pretrained=True):
    net = resnet50()
    if pretrained:
        state = load_state_dict_from_url(URL, progress=True)  # bug
        net.load_state_dict(state)
    return net
