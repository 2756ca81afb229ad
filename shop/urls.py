from django.urls import path

from shop.demo.views import demo_orders
from shop.stores.views import webhook

urlpatterns = [path("demo/orders", demo_orders, name="demo-orders"), path("store/webhook", webhook)]
