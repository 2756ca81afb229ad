"""The web process's application: pages, API and websockets."""

import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages = get_asgi_application()

from chat.urls import websocket_urlpatterns  # noqa: E402
from chat.web import limits  # noqa: E402
from chat.web.body_limit import with_body_limit  # noqa: E402

ADMIN_BODY_BYTES = 2**30  # operators upload whole catalogues


def body_limit(path: str) -> int:
    if path.startswith("/api/") and path.endswith("/attachments"):
        return limits.MAX_FILE_BYTES + limits.MAX_BODY_BYTES
    return ADMIN_BODY_BYTES if path.startswith("/admin/") else limits.MAX_BODY_BYTES


application = ProtocolTypeRouter(
    {"http": with_body_limit(pages, body_limit), "websocket": URLRouter(websocket_urlpatterns)}
)
