"""Modules, optimizers, loaders, checkpoints and the libraries around PyTorch, one subject to a file."""
