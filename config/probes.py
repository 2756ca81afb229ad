"""Load balancers and Prometheus ask for a process by its own address, which is in no ALLOWED_HOSTS."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

# None of them makes a link from the Host header.
PROBED = ("/healthz", "/readyz", "/metrics")

Handler = Callable[[HttpRequest], HttpResponse]


def under_any_host(get_response: Handler) -> Handler:
    def admit(request: HttpRequest) -> HttpResponse:
        if request.path_info in PROBED:
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return admit
