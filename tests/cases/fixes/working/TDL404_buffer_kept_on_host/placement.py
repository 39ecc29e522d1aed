def place_weights(parameters, gpu):
    for parameter in parameters:
        parameter.data = parameter.data.cuda(gpu)
