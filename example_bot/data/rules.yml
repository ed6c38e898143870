version: "3.1"

rules:
  - rule: Greet
    steps:
      - intent: greet
      - action: utter_greet

  - rule: Say goodbye, also in the middle of the form
    steps:
      - intent: goodbye
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_goodbye

  - rule: Answer thanks
    steps:
      - intent: thanks
      - action: utter_thanks

  - rule: Show examples
    steps:
      - intent: help
      - action: utter_help

  - rule: Answer from the catalogue
    steps:
      - intent: ask_catalog
      - action: action_query_catalog

  - rule: Take the user's pick from a list
    steps:
      - intent: choose
      - action: action_query_catalog

  - rule: Recommend
    steps:
      - intent: recommend
      - action: action_recommend

  - rule: Show more films
    condition:
      - slot_was_set:
          - studying: false
    steps:
      - intent: more
      - action: action_recommend

  - rule: Show more sentences
    condition:
      - slot_was_set:
          - studying: true
    steps:
      - intent: more
      - action: action_mnemonic

  - rule: Collect the keywords
    steps:
      - intent: make_mnemonic
      - action: mnemonic_form
      - active_loop: mnemonic_form

  - rule: Write mnemonics once the keywords are known
    condition:
      - active_loop: mnemonic_form
    steps:
      - action: mnemonic_form
      - active_loop: null
      - slot_was_set:
          - requested_slot: null
      - action: action_mnemonic

  - rule: Stop
    steps:
      - intent: stop
      - action: action_deactivate_loop
      - active_loop: null
      - action: utter_stopped

  - rule: Decline other subjects
    steps:
      - intent: out_of_scope
      - action: utter_out_of_scope

  - rule: Ask again when unsure
    steps:
      - intent: nlu_fallback
      - action: utter_default
