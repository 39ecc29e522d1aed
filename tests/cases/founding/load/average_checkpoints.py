from pathlib import Path
import torch
paths = sorted(Path("checkpoints").glob("epoch_*.pt"))[-5:]
states = [torch.load(p)["model"] for p in paths]  # bug
averaged = {}
for name in states[0]:
    averaged[name] = sum(s[name] for s in states) / len(states)
torch.save(averaged, "averaged.pt")
