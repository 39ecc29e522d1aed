import io
import torch

def model_from_blob(blob, model_cls):
    buffer = io.BytesIO(blob)
    model = model_cls()
    params = torch.load(buffer)  # bug
    model.load_state_dict(params)
    return model.eval()
