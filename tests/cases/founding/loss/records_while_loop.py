def stylize(image, objective, optimizer, max_steps):
    records = []
    step = 0
    while step < max_steps:
        optimizer.zero_grad()
        energy = objective(image)
        energy.backward()
        optimizer.step()
        records.append({"step": step, "energy": energy})  # bug
        step += 1
    return records
