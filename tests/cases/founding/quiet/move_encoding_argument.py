from transformers import BatchEncoding

def encode(bert, batch: BatchEncoding, device):
    batch.to(device)
    hidden = bert(**batch).last_hidden_state
    return hidden[:, 0]
