# not run: needs torch_geometric
from torch_geometric.loader import DataLoader

for pair in DataLoader(graphs):
    first = pair[0]
    first.to("cuda")
    print(first.x, first.edge_index)
