# not run: needs torchvision
import sys

from PIL import Image
from torch import nn
from torchvision import transforms


def pipeline(side):
    steps = []
    if side:
        steps.append(transforms.Resize(side))
    steps.append(transforms.ToTensor())
    return transforms.Compose(steps)


prepare = pipeline(int(sys.argv[2]))
model = nn.Conv2d(3, 3, 1).cuda()
model(prepare(Image.open(sys.argv[1])).unsqueeze(0))  # expect: TDL102
