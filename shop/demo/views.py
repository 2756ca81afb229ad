import json
import time

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_protect
from django.views.decorators.http import require_POST

from shop.demo.orders import SAMPLES
from shop.demo.visitors import DemoFull, load_catalogue, place_orders
from shop.models import Order

DAY = 24 * 3600
MOST_SETS_A_DAY = 20


@require_POST
@csrf_protect
@never_cache
def demo_orders(request: HttpRequest) -> JsonResponse:
    if not settings.STILLHERE_DEMO:
        return JsonResponse({"detail": "The demo is switched off."}, status=404)
    fresh = _wants_fresh(request)
    if fresh is None:
        return JsonResponse({"detail": 'Send no body, or JSON such as {"fresh": true}.'}, status=400)

    email, numbers = request.session.get("demo_orders", ("", []))
    today = [at for at in request.session.get("demo_placed", []) if at > time.time() - DAY]
    if fresh or not today or Order.objects.filter(key__in=numbers, demo=True).count() != len(SAMPLES):
        if len(today) >= MOST_SETS_A_DAY and settings.STILLHERE_RATE_LIMITS:
            return JsonResponse({"detail": "That is all the demo orders for one day."}, status=429)
        load_catalogue()
        try:
            email, numbers = place_orders()
        except DemoFull:
            return JsonResponse({"detail": "The demo has no room for more orders today."}, status=429)
        request.session.update({"demo_orders": (email, numbers), "demo_placed": [*today, time.time()]})

    orders = [
        {
            "id": number,
            "title": sample.title(),
            "hint": sample.hint(),
            "message": sample.message(order=number, email=email),
        }
        for sample, number in zip(SAMPLES, numbers, strict=True)
    ]
    return JsonResponse({"email": email, "orders": orders})


def _wants_fresh(request: HttpRequest) -> bool | None:
    if request.content_type != "application/json":
        return request.POST.get("fresh") == "true"
    try:
        fresh = json.loads(request.body or "{}").get("fresh", False)
    except (ValueError, AttributeError, RecursionError):
        return None
    return fresh if isinstance(fresh, bool) else None
