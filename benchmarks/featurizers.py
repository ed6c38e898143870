"""What each featurizer adds to intent accuracy, for our classifier and for Rasa's.

python -m benchmarks.featurizers DATA_DIR
"""

import random
import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression

from rasa_kor_ner.cli.output import print_table
from rasa_kor_ner.intents.linear import LinearClassifier
from rasa_kor_ner.keywords.features import KeywordFeatures
from rasa_kor_ner.text.examples import read_nlu
from rasa_kor_ner.text.pooling import sentence_vector
from rasa_kor_ner.text.pretrained import pretrained_vectors
from rasa_kor_ner.text.spans import Example
from rasa_kor_ner.text.tables import read_table
from rasa_kor_ner.text.tokens import Tokenizer


def tasks(data):
    """Yield each shape of data as pairs of training and test examples."""
    small, train, dev = (read_nlu(data / f"massive/{name}.jsonl").examples for name in ("small", "train", "dev"))
    yield "MASSIVE small", [(small, dev)]
    yield "MASSIVE train", [(train, dev)]
    chance = random.Random(1)
    intents = sorted({e.intent for e in dev if sum(other.intent == e.intent for other in dev) > 15})
    bots = [chance.sample(intents, 3) for _ in range(20)]
    yield (
        "3 intents of 5",
        [
            (
                [e for intent in bot for e in chance.sample([e for e in train if e.intent == intent], 5)],
                [e for e in dev if e.intent in bot],
            )
            for bot in bots
        ],
    )
    headlines = [Example(*row) for row in read_table(data / "klue/headlines.csv").rows]
    chance.shuffle(headlines)
    yield "headlines, 350", [(headlines[:350], headlines[-2000:])]


def accuracies(train, test):
    sentences = list(Tokenizer().sentences(example.text for example in train + test))
    tokens, labels, n = [sentence.tokens for sentence in sentences], [e.intent for e in train], len(train)
    texts = [" ".join(token.lemma for token in sentence) for sentence in tokens]

    def ngrams(kind):
        return kind(analyzer="char_wb", ngram_range=(1, 4), dtype=np.float32).fit(texts[:n]).transform(texts)

    def ours(*blocks):
        model = LinearClassifier.fit([block[:n] for block in blocks], labels)
        return np.array(model.intents)[model.scores([block[n:] for block in blocks]).argmax(axis=1)]

    def rasas(block):
        # The estimator and the settings inside Rasa's LogisticRegressionClassifier.
        model = LogisticRegression(class_weight="balanced", max_iter=100, random_state=42)
        return model.fit(block[:n], labels).predict(block[n:])

    keywords = KeywordFeatures.fit(tokens[:n], labels).transform(tokens)
    vectors = np.vstack([sentence_vector(one, pretrained_vectors().of_tokens(one)) for one in tokens])
    guesses = {
        "ours: TF-IDF n-grams": ours(ngrams(TfidfVectorizer)),
        "ours: keyword terms, IDF only": ours(KeywordFeatures.fit(tokens[:n], labels, 0).transform(tokens)),
        "ours: KeywordFeaturizer": ours(keywords),
        "ours: KeywordFeaturizer + VectorFeaturizer": ours(keywords, vectors),
        "Rasa's: count n-grams": rasas(ngrams(CountVectorizer)),
        "Rasa's: KeywordFeaturizer": rasas(keywords),
    }
    return {name: np.mean(guess == np.array([e.intent for e in test])) for name, guess in guesses.items()}


def main(data):
    results = {task: [accuracies(*pair) for pair in pairs] for task, pairs in tasks(Path(data))}
    names = next(iter(results.values()))[0]
    rows = [[name, *(float(np.mean([run[name] for run in runs])) for runs in results.values())] for name in names]
    print_table(["classifier: features", *results], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
