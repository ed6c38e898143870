# `rasa run` answers at /webhooks/rest/webhook.
rest:
