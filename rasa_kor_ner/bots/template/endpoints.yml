# Where custom actions run. Once the bot has an actions.py, `rasa-kor chat` starts this server itself.
action_endpoint:
  url: http://127.0.0.1:5055/webhook
