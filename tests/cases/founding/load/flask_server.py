import torch
from flask import Flask, jsonify, request
app = Flask(__name__)
net = torch.nn.Linear(4, 3)
net.load_state_dict(torch.load("iris.pth", weights_only=True))  # bug

@app.post("/predict")
def predict():
    with torch.no_grad():
        return jsonify(net(torch.tensor(request.json["features"])).tolist())
