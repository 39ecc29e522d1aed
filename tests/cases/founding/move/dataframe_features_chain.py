import torch

def score_frame(df, regressor, device):
    feats = torch.tensor(df.values)
    feats.float().to(device)  # bug
    with torch.no_grad():
        return regressor(feats).cpu().numpy()
