from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("chat.urls")),
    path("", include("shop.urls")),
    path("", include("shop.knowledge.urls")),
]
