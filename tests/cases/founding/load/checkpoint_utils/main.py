import torch
from checkpoints import read_checkpoint

def main():
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model = torch.nn.LSTM(32, 64).to(device)
    model.load_state_dict(read_checkpoint("runs/best.pth.tar")["state_dict"])

main()
