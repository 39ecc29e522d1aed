import torch
from torch import nn

model = nn.Sequential(nn.Conv1d(2, 2, 1), nn.LayerNorm(4), nn.Linear(4, 4)).cuda()
optimizer, scaler = torch.optim.AdamW(model.parameters(), fused=True), torch.amp.GradScaler("cuda")
with torch.autocast("cuda"):
    output = model(torch.randn(3, 2, 4, device="cuda"))
    assert output.dtype is torch.float16 and output.softmax(1).dtype is torch.float32
    assert (torch.ones(2, 2) @ torch.ones(2, 2)).dtype is torch.float32
    loss = nn.functional.mse_loss(output, torch.zeros_like(output))
assert scaler.is_enabled()
scaler.scale(loss).backward()
scaler.unscale_(optimizer)
nn.utils.clip_grad_norm_(model.parameters(), 1.0)
scaler.step(optimizer)
scaler.update()
