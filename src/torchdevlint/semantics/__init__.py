"""What PyTorch and the libraries around it do, mostly as tables."""
