from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

urlpatterns = [
    path("admin/language", set_language, name="set_language"),
    path("admin/", admin.site.urls),
    path("", include("chat.urls")),
    path("", include("shop.urls")),
    path("", include("shop.knowledge.urls")),
]
