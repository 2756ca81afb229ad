"""The routes of the page, the API, the websocket and the health checks."""

from channels.sessions import CookieMiddleware, SessionMiddleware
from django.urls import include, path, re_path

from chat.console.trace import api as trace
from chat.desk import api as inbox
from chat.desk.states import BadChange
from chat.upkeep import health, metrics
from chat.web.api import api, error
from chat.web.websocket import ChatSocket, NoSuchSocket

api.add_router("", inbox.router)
api.add_router("", trace.router)
api.add_exception_handler(BadChange, lambda request, refusal: error(422, refusal))

urlpatterns = [
    path("", include("chat.web.page")),
    path("", include("chat.web.widget.views")),
    path("healthz", health.healthz),
    path("readyz", health.readyz),
    path("metrics", metrics.metrics),
    path("api/v1/", api.urls),
]

websocket_urlpatterns = [
    path("ws/v1/conversations/<uuid:id>", CookieMiddleware(SessionMiddleware(ChatSocket.as_asgi()))),
    re_path("", NoSuchSocket.as_asgi()),
]
