"""Tempts a move of an uncalled model whose checkpoint is then read with NumPy."""
# gpus: 0, 1, 2
import torch

torch.manual_seed(0)
import sys
from model import Net
from utils import average
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def main():
    model = Net()
    if len(sys.argv) > 1:
        print(model(torch.ones(1, 4).to(device)))
    torch.save(model.state_dict(), "init.pt")
    print(average("init.pt"))
main()
