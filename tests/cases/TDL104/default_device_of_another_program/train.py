import torch
from anchors import Decoder, Matcher

torch.set_default_device("cuda")
print(Matcher()(Decoder()(torch.ones(4))))
