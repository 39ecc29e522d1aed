# not run: the graphs come from elsewhere
import elsewhere
from torch.utils.data import DataLoader


def on_device(batch, device):
    graph, labels = batch
    return graph, labels.to(device)


model = elsewhere.build().to("cuda")
model.train()
for batch in DataLoader(elsewhere.graphs, collate_fn=elsewhere.collate):
    prepared = on_device(batch, "cuda")
    print(model(prepared))
