# not run: its model comes from elsewhere
import torch

import elsewhere


def apply_in_halves(model, rows):
    if len(rows) > 8:
        return torch.cat([apply_in_halves(model, half) for half in rows.chunk(2)])
    return model(rows)


device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = elsewhere.pick()(width=4).to(device)
model.eval()
apply_in_halves(model, torch.ones(32, 4, device=device))  # expect: TDL102 (warning)
