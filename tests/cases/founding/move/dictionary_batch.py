import torch

@torch.no_grad()
def predict(bert, loader, device):
    predictions = []
    for batch in loader:
        batch["input_ids"].to(device)  # bug
        batch["attention_mask"].to(device)  # bug
        out = bert(batch["input_ids"], attention_mask=batch["attention_mask"])
        predictions.extend(out.logits.argmax(-1).tolist())
    return predictions
