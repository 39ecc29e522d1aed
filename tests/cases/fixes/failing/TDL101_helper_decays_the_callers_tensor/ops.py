

def decay(t):
    t *= 0.5
