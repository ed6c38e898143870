version: "3.1"

intents:
  - greet
  - goodbye
  - thanks
  - ask_menu
  - ask_hours
  - order
  - cancel

entities:
  - menu

slots:
  menu:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: menu
        intent: order
      - type: from_entity
        entity: menu
        conditions:
          - active_loop: order_form

forms:
  order_form:
    required_slots:
      - menu

responses:
  utter_greet:
    - text: 안녕하세요, 카페 주문 봇이에요. 메뉴와 영업시간을 알려 드리고 주문도 받아요.
  utter_goodbye:
    - text: 안녕히 가세요. 또 들러 주세요!
  utter_thanks:
    - text: 천만에요!
  utter_menu:
    - text: 아메리카노, 카페라떼, 카푸치노, 바닐라 라떼, 녹차, 유자차, 핫초코, 레모네이드가 있어요.
  utter_hours:
    - text: 매일 아침 8시부터 밤 10시까지 열어요.
  utter_ask_menu:
    - text: 어떤 음료로 드릴까요?
  utter_ordered:
    - text: "{menu} 주문 받았어요. 금방 준비해 드릴게요."
  utter_cancelled:
    - text: 네, 주문을 취소했어요.
  utter_default:
    - text: 죄송해요, 잘 못 알아들었어요. ‘아메리카노 주세요’나 ‘몇 시까지 해요?’처럼 말씀해 주세요.

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
