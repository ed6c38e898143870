"""Gathering a report from a trained model."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rasa_kor_ner.components.extractor import ExtractorComponent
from rasa_kor_ner.components.keyword_featurizer import KeywordFeaturizer
from rasa_kor_ner.components.model import Model
from rasa_kor_ner.components.seed_lexicon import SeedLexiconBuilder
from rasa_kor_ner.components.vector_featurizer import VectorFeaturizer
from rasa_kor_ner.evaluation import predict
from rasa_kor_ner.insight.report import Report, Scored
from rasa_kor_ner.insight.word_map import WordMap
from rasa_kor_ner.text.pretrained import pretrained_vectors
from rasa_kor_ner.text.spans import Example

_MAP_WORDS = 1500


def build_report(model: Model, test_examples: Sequence[Example] = ()) -> Report:
    keywords = {intent: rows for one in model.components(KeywordFeaturizer) for intent, rows in one.keywords.items()}
    lexicons: dict[str, list[Scored]] = {}
    templates: dict[str, list[Scored]] = {}
    for builder in model.components(SeedLexiconBuilder):
        for groups, stored in ((lexicons, builder.best_names), (templates, builder.templates)):
            groups.update({entity: [Scored(*row) for row in rows] for entity, rows in stored.items() if rows})

    names = [(row.text, entity) for entity, rows in lexicons.items() for row in rows]
    for extractor in model.components(ExtractorComponent):
        names += extractor.known_names()
    names += [(keyword.word, "(intent keyword)") for rows in keywords.values() for keyword in rows]
    vectors = next((one.vectors for one in model.components(VectorFeaturizer)), None) or pretrained_vectors()
    word_map = WordMap.of(_some_of_each_type(names), vectors)
    return Report(
        model.path.name, keywords, lexicons, templates, word_map, test_examples, predict(model.parse, test_examples)
    )


def _some_of_each_type(names: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Take the types' names in turn, so that a large catalogue does not crowd the others off the map."""
    seen = Counter[str]()
    ranked = []
    for name, entity in names:
        seen[entity] += 1
        if seen[entity] <= _MAP_WORDS:
            ranked.append((seen[entity], name, entity))
    chosen: dict[str, str] = {}
    for _, name, entity in sorted(ranked, key=lambda row: row[0])[:_MAP_WORDS]:
        chosen.setdefault(name, entity)
    return chosen
