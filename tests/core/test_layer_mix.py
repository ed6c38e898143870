"""Learning the mix of the language model's layers."""

import numpy as np
import pytest

from rasa_kor_ner.neural.contextual import best_weights
from rasa_kor_ner.text.pretrained import DIMENSIONS, unit_rows


@pytest.mark.parametrize("telling", [1, 3])
def test_the_layer_that_tells_the_labels_apart_gets_most_weight(telling):
    random = np.random.default_rng(0)
    labels = random.integers(0, 4, 400)
    blocks = random.normal(size=(4, len(labels), DIMENSIONS))
    blocks[telling] += 0.3 * random.normal(size=(4, DIMENSIONS))[labels]
    weights = best_weights([(np.hstack(unit_rows(blocks)), list(map(str, labels)))])
    assert weights[telling] > 0.5 * sum(weights)


def test_without_a_task_the_layers_weigh_the_same():
    assert best_weights([]) == pytest.approx([1, 1 / 3, 1 / 3, 1 / 3])
