# gpus: 0, 1
import torch
import torch.nn as nn

torch.manual_seed(0)
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
def read(path, **kwargs):
    return torch.load(path, **kwargs)
model = nn.Linear(4, 1).to(device)
torch.save(model.state_dict(), "c.pt")
print(round(float(read("c.pt", map_location="cpu")["weight"].numpy().sum()), 4))
model.load_state_dict(read("c.pt"))
