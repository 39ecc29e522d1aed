

device = "cuda"
