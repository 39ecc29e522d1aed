# not run: the scores come from a library that is not installed
import ranking
import torch


def pairs_above(queries, options):
    scores = ranking.load_scores(options.path)
    pairs = torch.arange(scores.size(0))
    mask = scores > options.threshold
    return pairs.masked_select(mask.clone()), queries.cuda()
