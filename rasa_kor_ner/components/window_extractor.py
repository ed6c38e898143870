"""WindowEntityExtractor."""

from collections.abc import Sequence

from rasa.engine.recipes.default_recipe import DefaultV1Recipe

from rasa_kor_ner.components.extractor import ExtractorComponent
from rasa_kor_ner.tagging.tagger import TaggerInput
from rasa_kor_ner.tagging.window import WindowTagger


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.ENTITY_EXTRACTOR, is_trainable=True)
class WindowEntityExtractor(ExtractorComponent):
    """Finds entities by the words in and around them, from annotations, lists and seeds."""

    load_tagger = WindowTagger.from_bundle

    def fit_tagger(self, sentences: Sequence[TaggerInput]) -> WindowTagger:
        return WindowTagger.fit(sentences, self.config["random_seed"])
