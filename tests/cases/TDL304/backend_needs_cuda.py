# not run: needs tensorrt_llm
import tensorrt_llm
import torch


class Runner:
    def __init__(self, device=None):
        torch.cuda.set_device(tensorrt_llm.mpi_rank() % 8)
        self.device = device
        self.window = torch.hann_window(16).to(device)
