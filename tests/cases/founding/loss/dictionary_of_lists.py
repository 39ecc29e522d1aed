def fit(autoencoder, batches, optimizer, epochs):
    logs = {"recon": []}
    for epoch in range(epochs):
        for x in batches:
            recon = (autoencoder(x) - x).abs().mean()
            optimizer.zero_grad()
            recon.backward()
            optimizer.step()
            logs["recon"].append(recon)  # bug
    return logs
