from rasa_kor_ner.cli import main

main()
