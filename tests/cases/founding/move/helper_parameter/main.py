import torch
from inference import score

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = torch.nn.Linear(16, 1).to(device)
candidates = torch.rand(100, 16)
best = score(model, candidates, device).argmax()
print(best.item())
