from ninja import Router

from chat.api.callers import TokenOrSession

router = Router(auth=TokenOrSession(), tags=["trace"])
