import torch

def lookup(embeddings, words, vocab, device):
    embeddings.to(device)
    ids = torch.tensor([vocab[w] for w in words], device=device)
    return embeddings(ids)
