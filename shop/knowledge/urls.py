from django.urls import path

from shop.knowledge import views

app_name = "knowledge"
urlpatterns = [path("help/<int:pk>", views.article, name="article")]
