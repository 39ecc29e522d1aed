import torch

def perplexity(model, windows):
    model.eval()
    nlls = []
    for ids in windows:
        out = model(ids, labels=ids)
        nlls.append(out.loss)  # bug
    return torch.exp(torch.stack(nlls).mean()).item()
