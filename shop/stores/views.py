"""The store's webhook. It only says what to fetch, so one that is repeated, late or lost does no harm."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from shop.stores import chores


@csrf_exempt
@require_POST
def webhook(request: HttpRequest) -> HttpResponse:
    from shop.stores.connection import connected  # it loads the importer

    if (platform := connected()) is None:
        return JsonResponse({"detail": "No store is connected."}, status=404)
    if (wanted := platform.news_in(request.headers, request.read())) is None:
        return JsonResponse({"detail": "The signature is not the store's."}, status=401)
    chores.ask_for(*wanted)
    return HttpResponse()
