from helpers import *

host = torch.device("cpu")
values = torch.ones(2).to(host)
values  # reveal: Tensor(cpu)
