from elsewhere import scores

print(scores)  # noqa: ABC123
