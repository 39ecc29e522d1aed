import torch
from model import Classifier

model = Classifier().cuda()
model.eval()
example = torch.rand(1, 16, 32).cuda()
traced = torch.jit.trace(model, example)  # bug
traced.save("classifier.pt")
