# gpus: 0, 1
import torch

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
torch.manual_seed(0)
tensor = torch.randn
state = torch.get_rng_state()
noise = tensor(3).to(device)
torch.set_rng_state(state)
assert noise.tolist() == torch.randn(3).tolist()
