# gpus: 0, 1
import torch
import io
from lib import Net

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
stream = io.BytesIO()
torch.jit.save(torch.jit.trace(Net(), torch.ones(2, 3)), stream)
stream.seek(0)
loaded = torch.jit.load(stream, map_location=device)
print(loaded(torch.ones(2, 3, device=device)).tolist())
