def complete(prompt, tokenizer, model):
    ids = tokenizer.encode(prompt, return_tensors="pt")
    ids.to(model.device)  # bug
    generated = model.generate(ids, max_new_tokens=40)
    text = tokenizer.decode(generated[0])
    return text
