from tqdm import tqdm

def train(lm, stream, optimizer):
    smooth = 0.0
    bar = tqdm(stream)
    for tokens in bar:
        loss = lm(tokens, labels=tokens).loss
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        smooth = 0.98 * smooth + 0.02 * loss  # bug
        bar.set_description(f"loss {smooth:.3f}")
