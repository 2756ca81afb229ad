from typing import Any

import uvicorn
from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from config.local.addresses import LOOPBACK, require_free


class Command(BaseCommand):
    help = "Serve the pages, the API and the websocket."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default=LOOPBACK, help="the address to listen on (%(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port (%(default)s)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        require_free(host, port)
        uvicorn.run(
            "config.asgi:application",
            host=host,
            port=port,
            workers=1,
            loop="uvloop",
            http="httptools",
            lifespan="off",
            # An address or a query may identify a customer. At "info", sockets would be logged with both.
            access_log=False,
            log_level="warning",
            log_config=None,  # so that its lines are JSON too
            server_header=False,
            # uvicorn would otherwise believe the X-Forwarded-For of anyone on this machine.
            proxy_headers=bool(settings.STILLHERE_TRUSTED_PROXIES),
            forwarded_allow_ips=settings.STILLHERE_TRUSTED_PROXIES,
            ws_max_size=1024 * 1024,
            # Compression costs each socket more memory than all else, and the frames are small.
            ws_per_message_deflate=False,
            ws_ping_interval=20,
            ws_ping_timeout=20,
            # Browsers resend what was not acknowledged, so there is little to wait for.
            timeout_graceful_shutdown=3,
        )
