version: "3.1"

stories:
  - story: Find films, and ask about one
    steps:
      - user: 안녕하세요 반가워요
        intent: greet
      - action: utter_greet
      - user: |
          [나홍진](person)이 감독한 영화 뭐 있어?
        intent: ask_catalog
      - action: action_query_catalog
      - user: |
          [곡성](film)에는 누가 나와?
        intent: ask_catalog
      - action: action_query_catalog
      - user: 그 영화 언제 나온 거야?
        intent: ask_catalog
      - action: action_query_catalog

  - story: Recommend, then show more
    steps:
      - user: |
          [마션](film) 같은 영화 추천해 줄래?
        intent: recommend
      - action: action_recommend
      - user: 다른 건 없어?
        intent: more
      - action: action_recommend
      - user: 고마워요
        intent: thanks
      - action: utter_thanks

  - story: Ask for the keywords, write mnemonics, then show more
    steps:
      - user: 외우는 것 좀 도와줄래?
        intent: make_mnemonic
      - slot_was_set:
          - studying: true
      - action: mnemonic_form
      - active_loop: mnemonic_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: action_mnemonic
      - user: 다른 문장도 보여 줘
        intent: more
      - action: action_mnemonic

  - story: Decline another subject
    steps:
      - user: 내일 서울 날씨 어때?
        intent: out_of_scope
      - action: utter_out_of_scope
