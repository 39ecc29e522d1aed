

def attend(q, cache, t):
    cache[t] = q
    return cache @ q
