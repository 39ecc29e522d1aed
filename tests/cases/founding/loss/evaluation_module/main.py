import torch
from evaluation import test

device = "cuda" if torch.cuda.is_available() else "cpu"
model = torch.nn.Linear(8, 1).to(device)
batches = [(torch.randn(4, 8), torch.randn(4, 1)) for _ in range(100)]
result = test(model, batches, device)
print(f"test loss {result:.4f}")
