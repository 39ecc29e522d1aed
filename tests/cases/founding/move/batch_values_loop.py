def run_batch(model, batch, device):
    for key, value in batch.items():
        value.to(device)  # bug
    outputs = model(**batch)
    outputs.loss.backward()
    return outputs.loss.item()
