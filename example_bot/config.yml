recipe: default.v1
assistant_id: film_bot
language: ko

pipeline:
  - name: rasa_kor_ner.components.KoreanTokenizer
  - name: rasa_kor_ner.components.SeedLexiconBuilder
  - name: rasa_kor_ner.components.KeywordFeaturizer
  - name: rasa_kor_ner.components.VectorFeaturizer
  - name: rasa_kor_ner.components.WindowEntityExtractor
    ontology:
      path: films.csv
      columns: {title: film, director: person, actors: person, genres: genre}
  - name: rasa_kor_ner.components.LinearIntentClassifier
  - name: EntitySynonymMapper
  - name: FallbackClassifier
    threshold: 0.3
    # Either catalogue action can answer a message that falls between their intents.
    ambiguity_threshold: 0

policies:
  - name: MemoizationPolicy
  - name: RulePolicy
