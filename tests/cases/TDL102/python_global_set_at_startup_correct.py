import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = nn.Linear(4, 2)


def start_up():
    global model
    model = nn.Linear(4, 2).to(device)


def handle(request):
    features = torch.tensor([request["width"], request["height"], 0.0, 1.0], device=device)
    return model(features).tolist()


start_up()
model  # reveal: Module(chosen)
print(handle({"width": 2.0, "height": 3.0}))
