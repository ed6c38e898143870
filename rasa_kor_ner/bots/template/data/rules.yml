version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: Say goodbye
    steps:
      - intent: goodbye
      - action: utter_goodbye

  - rule: Answer thanks
    steps:
      - intent: thanks
      - action: utter_thanks

  - rule: Tell the menu
    steps:
      - intent: ask_menu
      - action: utter_menu

  - rule: Tell the opening hours
    steps:
      - intent: ask_hours
      - action: utter_hours

  - rule: Start an order
    steps:
      - intent: order
      - action: order_form
      - active_loop: order_form

  - rule: Confirm the order
    condition:
      - active_loop: order_form
    steps:
      - action: order_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: utter_ordered
      # Forget the drink, so that the next order starts afresh.
      - action: action_restart

  - rule: Cancel
    steps:
      - intent: cancel
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_cancelled

  - rule: Ask again when unsure
    steps:
      - intent: nlu_fallback
      - action: utter_default
