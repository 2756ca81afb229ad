"""The usual few dozen lines: a Channels consumer, a Celery task, and a saver opened for each task.

It is spared two default costs: the understander is loaded once, and the shop's connection is kept.
"""

import os

from asgiref.sync import async_to_sync, sync_to_async
from celery import Celery
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.layers import get_channel_layer
from channels.routing import URLRouter
from django.conf import settings
from django.urls import path
from langgraph.checkpoint.postgres import PostgresSaver

from bench.speed.job import builder

BROKER = os.environ["REDIS_URL"]
settings.CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.core.RedisChannelLayer",
        # With redis-py's own time-out, channels-redis ends every socket that is idle for 5 s.
        "CONFIG": {"hosts": [{"address": BROKER, "socket_timeout": 30}]},
    }
}
app = Celery("plain", broker=BROKER)
app.conf.CELERY_DB_REUSE_MAX = 10**9


@app.task
def answer(thread: str, text: str) -> None:
    with PostgresSaver.from_conn_string(os.environ["DATABASE_URL"]) as saver:
        state = builder.compile(saver).invoke({"messages": [text]}, {"configurable": {"thread_id": thread}})
    async_to_sync(get_channel_layer().group_send)(
        thread, {"type": "reply", "text": state["messages"][-1].text}
    )


class Chat(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.thread = self.scope["url_route"]["kwargs"]["thread"]
        await self.channel_layer.group_add(self.thread, self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.thread, self.channel_name)

    async def receive_json(self, content: dict) -> None:
        await sync_to_async(answer.delay)(self.thread, content["text"])

    async def reply(self, event: dict) -> None:
        await self.send_json(event)


application = URLRouter([path("ws/<thread>", Chat.as_asgi())])
