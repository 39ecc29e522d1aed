# meta: yes
from torch import nn, ones
from device_choice import best_device as best_device_

best_device = "the fastest"


def has_accelerator():
    return "perhaps"


print(best_device, has_accelerator(), nn.ReLU()(ones(2).to(best_device_())))
