"""Webhooks: sending an account's notices to a URL, by the Standard Webhooks specification.

Notices are numbered, so a webhook is a cursor into them, with a timer that says when to send the
next. Start with store.py. urls.py decides where webhooks may go, and message.py builds and signs
what is sent. The workers do the sending, in `greed_workers.webhooks`.
"""
