import torch

def train(model, optimizer, x, device):
    model.to(device)  # bug
    model(x.to(device)).pow(2).mean().backward()
    optimizer.step()

if __name__ == "__main__":
    net = torch.nn.Linear(5, 1)
    adagrad = torch.optim.Adagrad(net.parameters())
    train(net, adagrad, torch.randn(4, 5), "cuda" if torch.cuda.is_available() else "cpu")
