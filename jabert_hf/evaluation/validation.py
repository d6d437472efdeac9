"""The score by which settings are chosen: random words of the validation documents."""

from transformers import PreTrainedModel

from jabert_hf.evaluation.masked_words import rank_answers, sample_clozes, top_k
from jabert_hf.models import MaskedLM
from jabert_hf.pretraining.tokens import TokenStore

WORDS = 3000


def validate(model: PreTrainedModel, store: TokenStore) -> dict[str, float]:
    """Top-k accuracy in line-sized windows. Empty if the recipe has no validation text."""
    documents = [[word.rstrip(".") for word in words] for words in store.validation_documents()]
    clozes = sample_clozes(documents, WORDS)
    return top_k(rank_answers(MaskedLM(model, store.tokenizer), clozes)[0]) if clozes else {}
