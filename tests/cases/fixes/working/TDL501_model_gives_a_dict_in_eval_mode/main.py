"""Tempts `out.detach()`, though `forward` gives a dictionary in eval mode."""

# gpus: 0, 1, 2
import torch
from net import Net

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
def predict():
    model.eval()
    outs = []
    for i in range(3):
        out = model(torch.ones(2, 3))
        outs.append(out)
    print([o["logits"].tolist() for o in outs])
predict()
