from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

shop_pages = [path("", include("shop.urls")), path("", include("shop.knowledge.urls"))]
if settings.STILLHERE_SHOP == "off":  # its tables stay, so that it can be switched on again
    shop_pages = []
    of_the_shop = [model for model in apps.get_models() if model._meta.app_label in settings.SHOP_APPS]
    admin.site.unregister(list(filter(admin.site.is_registered, of_the_shop)))

urlpatterns = [
    path("admin/language", set_language, name="set_language"),
    path("admin/", admin.site.urls),
    path("", include("chat.urls")),
    *shop_pages,
]
