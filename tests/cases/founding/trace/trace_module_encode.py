import torch

class Codec(torch.nn.Module):
    def encode(self, wav):
        window = torch.hann_window(400).cuda()  # bug
        return wav * window

codec = Codec()
packed = torch.jit.trace_module(codec, {"encode": torch.rand(400).cuda()})
packed.save("codec.pt")
