import torch
device = "cuda" if torch.cuda.is_available() else "cpu"
model = torch.nn.Linear(4, 1).to(device)
optimizer = torch.optim.Adagrad(model.parameters())
for _ in range(10):
    optimizer.zero_grad()
    model(torch.randn(8, 4, device=device)).square().mean().backward()
    optimizer.step()
model.to("cpu")
torch.save(model.state_dict(), "final.pt")
