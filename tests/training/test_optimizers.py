import pytest
import torch
from torch import nn

from jabert_hf.training.optimizers import build_optimizer
from jabert_hf.training.recipe import Optimizer


@pytest.mark.parametrize("name", ["muon", "adamw"])
@pytest.mark.parametrize("decay", [None, 0])
def test_the_embeddings_take_their_share_of_the_rate_and_the_layers_all_of_it(name, decay):
    def changes(share):
        torch.manual_seed(0)
        network = nn.Sequential(nn.Embedding(5, 4), nn.Linear(4, 4))
        before = [layer.weight.detach().clone() for layer in network]
        optimizer = build_optimizer(network, Optimizer(name=name, embedding_rate=share, embedding_decay=decay))
        torch.optim.lr_scheduler.LambdaLR(optimizer, lambda _: 0.01)
        network(torch.arange(5)).square().sum().backward()
        optimizer.step()
        return [layer.weight.detach() - old for layer, old in zip(network, before, strict=True)]

    (table, matrix), (slower_table, same_matrix) = changes(1), changes(0.25)
    assert table.abs().min() > 0.005 and torch.allclose(slower_table, table / 4, atol=1e-6)
    assert torch.equal(matrix, same_matrix)
