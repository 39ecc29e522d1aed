import torch

def lookup(vectors, ids, device):
    embeddings = torch.nn.Embedding.from_pretrained(vectors)
    embeddings.to(device)
    ids = ids.to(device)
    rows = embeddings(ids)
    return rows.mean(0)
