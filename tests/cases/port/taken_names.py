# meta: yes
from torch import nn, ones

best_device = "the fastest"


def has_accelerator():
    return "perhaps"


print(best_device, has_accelerator(), nn.ReLU()(ones(2).cuda()))
