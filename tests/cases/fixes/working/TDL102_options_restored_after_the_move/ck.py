
import json
def restore(args):
    for k, v in json.loads('{"device": "cuda", "lr": 0.1}').items():
        setattr(args, k, v)
