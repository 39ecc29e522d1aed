def finetune(model, dataloader, optimizer, scheduler):
    tr_loss = 0
    for step, batch in enumerate(dataloader):
        outputs = model(**batch)
        outputs.loss.backward()
        tr_loss += outputs.loss  # bug
        optimizer.step()
        scheduler.step()
        model.zero_grad()
    print(tr_loss / (step + 1))
