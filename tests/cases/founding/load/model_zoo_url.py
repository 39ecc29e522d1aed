import torch.utils.model_zoo as model_zoo
from torchvision.models import vgg16
model_urls = {"faces": "https://example.com/vgg_faces.pth"}

def vgg_faces(pretrained=False, **kwargs):
    model = vgg16(**kwargs)
    if pretrained:
        model.load_state_dict(model_zoo.load_url(model_urls["faces"]))  # bug
    return model
