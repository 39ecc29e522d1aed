import torch
from torch import nn

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
with torch.device("meta"):
    empty, loaded = nn.Linear(4, 2), nn.Linear(4, 2)
empty  # reveal: Module(unknown: it is on the meta device, `torch.device("meta")`)
empty.to(torch.float16)
empty.to_empty(device=device)
empty.cpu()
loaded.load_state_dict(nn.Linear(4, 2).state_dict(), assign=True)
loaded.to(device)

outline = torch.empty(4, device="meta")
print(outline.to(torch.float16), outline.to("meta"), torch.empty_like(outline, device=device))
