import pytest

torch = pytest.importorskip("torch")
device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
model = torch.nn.Linear(4, 2).to(device)
model(torch.ones(8, 4).to(device))  # expect: TDL102  # fails: device
