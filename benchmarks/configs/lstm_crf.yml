recipe: default.v1
assistant_id: benchmark
language: ko
pipeline:
  - name: rasa_kor_ner.components.KoreanTokenizer
  - name: rasa_kor_ner.components.KeywordFeaturizer
  - name: rasa_kor_ner.components.VectorFeaturizer
  - name: rasa_kor_ner.components.LinearIntentClassifier
  - name: rasa_kor_ner.components.LstmCrfEntityExtractor
