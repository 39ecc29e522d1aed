def offload(tensor):
    tensor.data = tensor.data.cpu()
