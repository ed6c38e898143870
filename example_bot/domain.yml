version: "3.1"

intents:
  - greet
  - goodbye
  - thanks
  - help
  - ask_catalog
  - recommend
  - more
  - choose
  - make_mnemonic
  - stop
  - out_of_scope

# The actions read the entities; the rules do not depend on them.
entities:
  - film:
      influence_conversation: false
  - person:
      influence_conversation: false
  - genre:
      influence_conversation: false

slots:
  # Decides whether "다른 거는?" asks for more films or for more sentences.
  studying:
    type: bool
    initial_value: false
    mappings:
      - type: from_intent
        intent: make_mnemonic
        value: true
      - type: from_intent
        intent: [ask_catalog, recommend]
        value: false
        conditions:
          - active_loop: null
      - type: from_intent
        intent: stop
        value: false
  mnemonic_keywords:
    type: text
    influence_conversation: false
    mappings:
      - type: from_text
        intent: make_mnemonic
      - type: from_text
        not_intent: [stop, goodbye, help, ask_catalog, recommend]
        conditions:
          - active_loop: mnemonic_form
  # The actions keep what a conversation has said so far in these two.
  catalog_context:
    type: any
    mappings:
      - type: custom
  mnemonic_context:
    type: any
    mappings:
      - type: custom

forms:
  mnemonic_form:
    required_slots:
      - mnemonic_keywords

actions:
  - action_query_catalog
  - action_recommend
  - action_mnemonic
  - validate_mnemonic_form

responses:
  utter_greet:
    - text: 안녕하세요, 영화 봇이에요. 영화를 찾고 추천해 드려요. 외울 게 있으면 암기 문장도 만들어 드려요.
  utter_goodbye:
    - text: 안녕히 가세요. 좋은 영화 보세요!
  utter_thanks:
    - text: 천만에요! 더 궁금한 게 있으면 물어보세요.
  utter_help:
    - text: |-
        이렇게 말씀해 보세요.
        - 봉준호가 감독한 영화는?
        - 괴물 감독 누구야?
        - 기생충 같은 영화 추천해줘
        - 우주에서 살아남는 이야기 없어?
        - 수성, 금성, 지구, 화성 순서대로 외우고 싶어
  utter_ask_mnemonic_keywords:
    - text: 외울 단어를 두 개 이상, 쉼표로 나눠서 알려 주세요. 그만두려면 ‘취소’라고 해 주세요.
  utter_stopped:
    - text: 알겠어요. 필요하면 언제든 다시 말씀해 주세요.
  utter_out_of_scope:
    - text: 그건 제가 도와드리기 어려워요. 영화 찾기와 추천, 암기 문장 만들기는 할 수 있어요.
  utter_default:
    - text: 죄송해요, 잘 못 알아들었어요. ‘도움말’이라고 하시면 예시를 보여 드릴게요.

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
