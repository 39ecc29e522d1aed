# not run: needs accelerate and torch_geometric
import torch
from accelerate import Accelerator
from torch.utils.data import DataLoader, TensorDataset
from torch_geometric.data import Data

for (rows,) in Accelerator(device_placement=False).prepare(DataLoader(TensorDataset(torch.ones(8, 4)))):
    print(rows.numpy())

device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
graph = Data(x=torch.ones(3, 4), y=torch.ones(3))
graph.to(device, "x")
print(graph.y.numpy())
