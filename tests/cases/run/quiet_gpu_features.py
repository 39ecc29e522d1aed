import torch
from torch.nn import attention, functional

x = torch.ones(1, 2, 4, 8, device="cuda", requires_grad=True)
assert torch.version.cuda and torch.Event().query() and torch.Stream(device="cuda").device.type == "cuda"
with attention.sdpa_kernel(attention.SDPBackend.EFFICIENT_ATTENTION):
    assert functional.scaled_dot_product_attention(x, x, x, dropout_p=0.1).is_cuda
with torch.autograd.graph.save_on_cpu(pin_memory=True):
    loss = x.sin().sum()
with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]):
    loss.backward()
with torch.autocast("cuda"):
    assert functional.interpolate(x.half(), scale_factor=2).dtype is torch.float32
    assert torch.tensordot(x.half(), x, dims=4).is_cuda
if torch.__version__ >= "2.8":
    assert torch.mm(x[0, 0].detach().half(), x[0, 0].detach().half().T, out_dtype=torch.float32).dtype is torch.float32
