"""The web process's application: pages, API and websockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from chat.urls import websocket_urlpatterns  # noqa: E402
from chat.web.body_limit import with_body_limit  # noqa: E402

application = ProtocolTypeRouter(
    {"http": with_body_limit(pages), "websocket": URLRouter(websocket_urlpatterns)}
)
