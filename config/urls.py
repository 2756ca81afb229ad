from importlib.util import find_spec

from django.contrib import admin
from django.urls import include, path

urlpatterns = [path("admin/", admin.site.urls)]
urlpatterns += [
    path("", include(module))
    for module in ("chat.urls", "chat.page", "shop.urls", "shop.knowledge.urls")
    if find_spec(module)
]
