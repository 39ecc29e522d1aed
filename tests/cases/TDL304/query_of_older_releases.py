# gpus: 0
import torch

device = "cuda" if torch.cuda.is_available() else "cpu"
dtype = torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32  # expect: TDL304
print(torch.ones(4, device=device, dtype=dtype))
