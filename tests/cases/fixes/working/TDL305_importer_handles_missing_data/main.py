# gpus: 0, 1
import loading

try:
    loading.load("missing.pt")
except FileNotFoundError:
    print("no data yet", loading.OPTIONS)
