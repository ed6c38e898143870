"""The language model and what its vectors are worth: python -m benchmarks.contextual DATA_DIR"""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.ontology import read_split
from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.evaluation import evaluate
from rasa_kor_ner.intents.linear import LinearClassifier
from rasa_kor_ner.keywords.features import KeywordFeatures
from rasa_kor_ner.neural.contextual import ContextualVectors
from rasa_kor_ner.neural.language_model import LanguageModel
from rasa_kor_ner.neural.tagger import LstmCrfTagger
from rasa_kor_ner.tagging.extractor import Evidence, Extractor
from rasa_kor_ner.text.corpus import Corpus
from rasa_kor_ner.text.files import read_yaml
from rasa_kor_ner.text.pooling import sentence_vector
from rasa_kor_ner.text.pretrained import unit_rows
from rasa_kor_ner.text.spans import Example
from rasa_kor_ner.text.tokens import Token, Tokenizer

HOLD_OUT_EVERY = 400
Featurize = Callable[[Sequence[Token]], np.ndarray]


def split_corpus(whole: Corpus) -> tuple[Corpus, list[Sequence[Token]]]:
    """Return the corpus without some evenly spaced documents, and the sentences of those."""
    held_out = np.arange(len(whole)) % HOLD_OUT_EVERY == 0
    sentences = []
    for document in np.flatnonzero(held_out):
        tokens = whole.sentence(document).tokens
        stops = [at for at, token in enumerate(tokens, 1) if token.pos == "SF" or at == len(tokens)]
        sentences += [tokens[start:stop] for start, stop in zip([0, *stops], stops, strict=False)]
    lengths = np.diff(whole.offsets)
    kept = np.repeat(~held_out, lengths)
    return Corpus(whole.words, whole.ids[kept], whole.spaced[kept], np.cumsum([0, *lengths[~held_out]])), sentences


def perplexity(model: LanguageModel, corpus: Corpus, sentences: Sequence[Sequence[Token]]) -> None:
    counts = np.bincount(model.classes(corpus.words), corpus.counts)
    classes = model.classes([token for tokens in sentences for token in tokens])
    forward, backward = np.hstack([model.log_probabilities(tokens) for tokens in sentences])
    logs = {"unigram": np.log(counts[classes] / counts.sum()), "forward": forward, "backward": backward}
    rows = [(name, f"{np.exp(-values.mean()):.0f}") for name, values in logs.items()]
    print_table(["model", "perplexity"], rows, f"{len(classes):,} held-out tokens, {len(model.words):,} words")


def sense_accuracy(word: str, senses: dict[str, list[str]], featurize: Featurize) -> float:
    """Give each occurrence the sense whose other occurrences are nearest on average. A tie is a guess."""
    tokenize = Tokenizer().tokenize
    sentences = [tokenize(text) for texts in senses.values() for text in texts]
    places = [next(at for at, token in enumerate(tokens) if token.text.startswith(word)) for tokens in sentences]
    vectors = unit_rows(np.array([featurize(tokens)[at] for tokens, at in zip(sentences, places, strict=True)], float))
    truth = np.repeat(np.eye(len(senses)), [len(texts) for texts in senses.values()], axis=0)
    others = 1 - np.eye(len(truth))
    nearness = (vectors @ vectors.T * others) @ truth / (others @ truth)
    nearest = nearness >= nearness.max(axis=1, keepdims=True) - 1e-9
    return float(((nearest * truth).sum(axis=1) / nearest.sum(axis=1)).mean())


def senses(vectors: ContextualVectors) -> None:
    def top_layer(tokens: Sequence[Token]) -> np.ndarray:
        return (vectors.model.layers(tokens) - vectors.centres)[-1]

    rows = []
    for word, own in read_yaml(Path(__file__).with_name("senses.yml")).items():
        scores = [
            sense_accuracy(word, own, one) for one in (vectors.model.vectors.of_tokens, vectors.of_tokens, top_layer)
        ]
        rows.append((word, ", ".join(own), 1 / len(own), *scores))
    print_table(["word", "senses", "chance", "static", "contextual", "top layer alone"], rows, "Senses told apart")


def effect(data: Path, vectors: ContextualVectors) -> None:
    (examples, train), (gold, dev) = read_split(data, "small"), read_split(data, "dev")
    intents = [example.intent for example in examples]
    keywords = KeywordFeatures.fit([sentence.tokens for sentence in train], intents)
    rows = []
    for name, featurize in {"static": vectors.model.vectors.of_tokens, "contextual": vectors.of_tokens}.items():
        known = [Evidence(sentence, dense=featurize(sentence.tokens)) for sentence in train]
        started = time.process_time()
        new = [Evidence(sentence, dense=featurize(sentence.tokens)) for sentence in dev]
        milliseconds = 1000 * (time.process_time() - started) / len(dev)
        blocks = [
            [
                keywords.transform([one.sentence.tokens for one in part]),
                np.vstack([sentence_vector(one.sentence.tokens, one.dense) for one in part]),
            ]
            for part in (known, new)
        ]
        classifier = LinearClassifier.fit(blocks[0], intents)
        extractor = Extractor.fit(known, [example.spans for example in examples], LstmCrfTagger.fit)
        guesses = zip(classifier.scores(blocks[1]).argmax(axis=1), new, strict=True)
        found = evaluate(
            gold, [Example("", classifier.intents[at], tuple(extractor.extract(one))) for at, one in guesses]
        )
        rows.append((name, found.intent_accuracy, found.entities.f1, f"{milliseconds:.2f}"))
    columns = ["vectors", "intent accuracy", "BiLSTM-CRF F1", "CPU ms a message"]
    print_table(columns, rows, "Trained on massive/small, scored on massive/dev")


def main(data: Path) -> None:
    corpus, held_out = split_corpus(Corpus.from_files(data / "kowiki" / "text.txt.gz"))
    started = time.process_time()
    model = LanguageModel.fit(corpus)
    print(f"The language model took {time.process_time() - started:.0f} CPU seconds; a second run reads the cache.")
    perplexity(model, corpus, held_out)

    examples, sentences = read_split(data, "small")
    started = time.process_time()
    vectors = ContextualVectors.fit(model, [sentence.tokens for sentence in sentences], examples)
    mix = f"shares {np.round(vectors.shares, 2)}, scale {vectors.scale:.2f}"
    print(f"The mix took {time.process_time() - started:.0f} CPU seconds: {mix}.")
    senses(vectors)
    effect(data, vectors)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
