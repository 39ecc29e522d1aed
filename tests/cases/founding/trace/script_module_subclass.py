import torch

class Accumulator(torch.jit.ScriptModule):
    @torch.jit.script_method
    def forward(self, xs):
        state = torch.zeros(xs.size(1), device="cuda")  # bug
        for t in range(xs.size(0)):
            state = torch.tanh(state + xs[t])
        return state

Accumulator().save("accumulator.pt")
