import pandas as pd
import torch
df = pd.read_csv("housing.csv")
dev = "cuda" if torch.cuda.is_available() else "cpu"
X_train = torch.FloatTensor(df.drop(columns="price").values)
y_train = torch.FloatTensor(df[["price"]].values)
X_train.to(dev)  # bug
y_train.to(dev)  # bug
regressor = torch.nn.Linear(X_train.shape[1], 1).to(dev)
print(torch.nn.functional.mse_loss(regressor(X_train), y_train).item())
