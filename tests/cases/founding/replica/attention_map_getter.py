from torch.nn import DataParallel, Module, MultiheadAttention

class Attend(Module):
    def __init__(self):
        super().__init__()
        self.mha = MultiheadAttention(64, 4, batch_first=True)

    def forward(self, x):
        out, self.attn = self.mha(x, x, x)  # bug
        return out

    def get_attention(self):
        return self.attn

def visualise(tokens, device):
    net = DataParallel(Attend()).to(device)
    net(tokens)
    return net.module.get_attention()
