"""The API as a WSGI application, configured from the environment.

gunicorn -k gevent greed.wsgi:app
"""

from greed.server.app import load_app

app = load_app(check_store=True)
