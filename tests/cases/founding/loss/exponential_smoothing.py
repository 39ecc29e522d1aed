def train(model, batches, optimizer, beta=0.98):
    smooth = 0.0
    for tokens, targets in batches:
        logits, loss = model(tokens, targets)
        optimizer.zero_grad(set_to_none=True)
        loss.backward()
        optimizer.step()
        smooth = beta * smooth + (1 - beta) * loss  # bug
        print(f"{smooth:.4f}")
