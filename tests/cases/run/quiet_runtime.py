import torch
from torch import nn

start, end, stream = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True), torch.cuda.Stream()
before = torch.cuda.memory_allocated()
start.record()
with torch.cuda.stream(stream):
    assert torch.cuda.current_stream() == stream
    x = torch.rand(256, device="cuda", generator=torch.Generator("cuda").manual_seed(1))
x.record_stream(torch.cuda.current_stream())
torch.cuda.current_stream().wait_stream(stream)
end.record()
torch.cuda.synchronize()
assert start.elapsed_time(end) >= 0 and torch.cuda.current_stream() != stream
assert torch.cuda.memory_allocated() - before == 1024
del x
assert torch.cuda.memory_allocated() == before and torch.cuda.max_memory_allocated() - before == 1024
with torch.random.fork_rng():
    assert torch.cuda.get_device_name() and isinstance(torch.cuda.FloatTensor(2), torch.cuda.FloatTensor)
assert "device='cuda:0'" in repr(torch.ones(1).cuda())
