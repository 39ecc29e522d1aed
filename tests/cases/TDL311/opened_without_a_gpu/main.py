# gpus: 0
# first run: save.py
import pickle

with open("scores.pkl", "rb") as file:
    print(pickle.load(file))  # fails: device
