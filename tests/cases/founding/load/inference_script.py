import torch
from model import Net

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = Net()
model.load_state_dict(torch.load("best_model.pth"))  # bug
model.to(device).eval()
