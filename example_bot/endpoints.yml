action_endpoint:
  url: http://127.0.0.1:5055/webhook
  # The actions never read the domain, so Rasa need not send it with every call.
  enable_selective_domain: true
