recipe: default.v1
assistant_id: korean_bot
language: ko

pipeline:
  - name: rasa_kor_ner.components.KoreanTokenizer
  # To learn an entity type from a few words and raw text, add `seeds: {menu: [라떼, 모카]}` and `corpus:`.
  - name: rasa_kor_ner.components.SeedLexiconBuilder
  - name: rasa_kor_ner.components.KeywordFeaturizer
  - name: rasa_kor_ner.components.VectorFeaturizer
  # To recognise new names without retraining, add `ontology: names.csv`.
  - name: rasa_kor_ner.components.WindowEntityExtractor
  - name: rasa_kor_ner.components.LinearIntentClassifier
  - name: EntitySynonymMapper
  - name: FallbackClassifier
    threshold: 0.3

policies:
  - name: MemoizationPolicy
  - name: RulePolicy
