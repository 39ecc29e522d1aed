def best_effort(function):
    def call(*args):
        try:
            return function(*args)
        except AttributeError:
            return None

    return call
