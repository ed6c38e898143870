# The floor: what Rasa and Kiwi cost before anything is learned.
recipe: default.v1
assistant_id: benchmark
language: ko
pipeline:
  - name: rasa_kor_ner.components.KoreanTokenizer
