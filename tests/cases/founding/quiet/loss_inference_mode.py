import torch as th

@th.inference_mode()
def perplexity(lm, windows):
    nlls = []
    for ids in windows:
        nlls.append(lm(ids, labels=ids).loss)
    return th.stack(nlls).mean().exp()
