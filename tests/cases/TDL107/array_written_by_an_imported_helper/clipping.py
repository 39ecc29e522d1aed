def clip(array):
    array[array < 0] = 0
