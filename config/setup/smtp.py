"""Mail through a server whose address was typed into the set-up page."""

from typing import Any

from django.core.mail.backends import smtp

from agent.hosts import public_address


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> Any:
        def connect(host: str, port: int, **options: Any) -> Any:
            public_address(host)
            opened = usual(host, port, **options)
            try:  # the name may have changed its address between the two
                public_address(opened.sock.getpeername()[0])
            except OSError:
                opened.close()
                raise
            return opened

        usual: Any = super().connection_class
        return connect
