# gpus: 2
import torch
from encoder import ENCODERS

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")


model = ENCODERS["gru"]().to(device)
lengths = torch.tensor([3, 2])
sequences = torch.randn(2, 3, 4).to(device)
lengths.to(device)
state = model(lengths, sequences)

print(state.shape, round(state.sum().item(), 4))
