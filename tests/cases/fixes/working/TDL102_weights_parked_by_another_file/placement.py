def spread(models):
    """Keep the first model where it is, and park the frozen ones in host memory."""
    for model in models[1:]:
        for p in model.parameters():
            p.requires_grad_(False)
            p.data = p.data.cpu()
